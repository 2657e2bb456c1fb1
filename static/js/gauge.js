// The GM's gauge. It is fetched beside the socket, so that no step ever waits for it. The server
// works on it only while this asks.

import { byId, fetchPart, on } from "./dom.js";
import { refresh } from "./forms.js";
import { Pace } from "./pace.js";
import { getPreference } from "./page.js";

const gauge = byId("gauge");
const pace = new Pace();
let askedAbout;
let timer;
let isFetching = false;

const tableVersion = () => Number(byId("version").firstElementChild.value);
const isBehind = () => !(Number(byId("reading").dataset.version) >= tableVersion());

/** Marks a reading that is out of date, and asks again for as long as there is more to come. */
function follow() {
  gauge.hidden = !byId("forecast").firstElementChild || !getPreference("gauge", true);
  if (gauge.hidden) {
    byId("reading").replaceChildren();
    delete byId("reading").dataset.version;
  }
  gauge.toggleAttribute("data-behind", isBehind());
  const hasMoved = askedAbout !== tableVersion();
  askedAbout = tableVersion();
  if (hasMoved) pace.restart();

  const hasMoreToCome = isBehind() || gauge.querySelector("[data-pending]");
  const isWanted = hasMoreToCome && !gauge.hidden && !document.hidden;
  if (hasMoved || !isWanted) {
    clearTimeout(timer);
    timer = null;
  }
  if (isWanted && !timer && !isFetching) timer = setTimeout(ask, pace.next());
}

async function ask() {
  timer = null;
  isFetching = true;
  const isCutOff = document.body.classList.contains("stale");
  const reading = !isCutOff && (await fetchPart(gauge.dataset.url));
  if (reading) refresh(byId("reading"), reading);
  isFetching = false;
  follow();
}

document.addEventListener("pushed", follow);
document.addEventListener("visibilitychange", follow);
on("change", "[data-preference=gauge]", follow);
follow();
