// A live page: stays connected, and shows what the server pushes.

import { alertOfTurn } from "./alerts.js";
import { markLastResult } from "./blows.js";
import { markBoard, showActiveSlot, showOwnFight } from "./board.js";
import { putTipOff, showTip } from "./coach.js";
import { all, byId, openInDialog, parseHtml } from "./dom.js";
import { fitBoard, fitStrip } from "./fit.js";
import { refresh } from "./forms.js";
import { forgetRemoved } from "./morph.js";
import { skipMotion, withMotion } from "./motion.js";
import { getPreference } from "./page.js";
import { recoverFromCut } from "./requests.js";
import { followTalk } from "./talk.js";
import { TIMEOUT_MS, Watchdog } from "./watchdog.js";

const CUT_OFF_MS = 8000;

const { seat, socketUrl, pollUrl, ownUrl } = document.body.dataset;
const area = document.querySelector(".board-area");
const spaceOfBoard = () => `${area.clientWidth} ${area.clientHeight}`;
let fittedTo;
let cutOffTimer;

/** Tells the server which regions the page holds, so that it sends only the others. */
function query() {
  const viewer = seat === "screen" ? "screen" : `seat=${seat}`;
  return `?have=${byId("have").value}&${viewer}&numbered`;
}

/** All players get the same frame, with everyone's figures and news. A page keeps its own. */
function pickOwn(root) {
  for (const element of all("[data-for]", root)) {
    if (element.dataset.for.split(" ").includes(seat)) delete element.dataset.for;
    else element.remove();
  }
}

/** What the page adds to the server's HTML, again after each change of it. */
function arrange() {
  // The styles could ask this with :has(), but each push would then restyle the whole page.
  document.body.classList.toggle("one-list", Boolean(area.querySelector("[data-lists-all]")));
  markBoard();
  showTip();
  document.dispatchEvent(new Event("pushed"));
  fitBoard();
  if (area.matches(".overflowing") && putTipOff()) fitBoard();
  fittedTo = spaceOfBoard();
  fitStrip();
  showActiveSlot();
  showOwnFight();
  markLastResult();
}

/** A push is a list of elements, each of which morphs the page's element of its id. */
function swapIn(html) {
  const changedRegions = new Set();
  const push = parseHtml(html);
  pickOwn(push);
  forgetRemoved();
  for (const sent of [...push.children]) {
    // A group of a drawing comes inside an <svg>.
    const fresh = sent.id ? sent : sent.firstElementChild;
    const element = byId(fresh.id);
    // Another player's figure is sent to this page too, but is not on it.
    if (!element) continue;
    refresh(element, fresh);
    changedRegions.add(element.closest("[data-region]")?.id);
  }
  return changedRegions;
}

function show(html) {
  let changedRegions;
  const has = (region) => changedRegions.has(region);
  const update = () => {
    skipMotion();
    changedRegions = swapIn(html);
    // First, since a turn changes the board's space, and fitting it again would end the motion.
    alertOfTurn();
    arrange();
  };
  const moves = !matchMedia("(prefers-reduced-motion: reduce)").matches && !document.hidden;
  if (moves && html.includes('id="version"')) withMotion(update);
  else update();
  if (has("talk")) followTalk();
  const following = document.querySelector("dialog[open] [data-follows]");
  if (following && has("table")) openInDialog(following.dataset.follows);
}

/** The board's space changes with the window, and with whatever opens beside it. */
function refit({ anyway = false } = {}) {
  if (!anyway && fittedTo === spaceOfBoard()) return;
  fittedTo = spaceOfBoard();
  skipMotion();
  fitBoard({ anew: true });
  fitStrip();
  showActiveSlot();
  markLastResult();
}

/** A phone that wakes is stale for a moment, which is not worth a word. */
function showCutOff(isStale) {
  const notice = byId("cut-off");
  if (!notice) return;
  clearTimeout(cutOffTimer);
  notice.hidden = true;
  if (isStale) cutOffTimer = setTimeout(() => notice.removeAttribute("hidden"), CUT_OFF_MS);
}

const watchdog = new Watchdog({
  openSocket: () => new WebSocket(location.origin.replace("http", "ws") + socketUrl + query()),
  fetchUpdate: () => fetch(pollUrl + query(), { signal: AbortSignal.timeout?.(TIMEOUT_MS) }),
  // A tab that is to notify has to stay connected in the background.
  isHidden: () => document.hidden && !getPreference("notify"),
  reload: () => location.reload(),
  show,
  showState(state) {
    const status = byId("status");
    if (status.dataset.state === "stale") recoverFromCut();
    status.dataset.state = state;
    document.body.classList.toggle("stale", state === "stale");
    status.firstChild.textContent = status.dataset[state];
    fitStrip();
    showCutOff(state === "stale");
  },
});

document.addEventListener("answered", () => watchdog.expectUpdate());
document.addEventListener("visibilitychange", () => watchdog.wake());
addEventListener("online", () => watchdog.wake());
addEventListener("offline", () => watchdog.giveUpSocket());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) watchdog.wake();
});

// A region's own styles arrive after it.
document.addEventListener("load", ({ target }) => target.rel && refit({ anyway: true }), true);
new ResizeObserver(() => refit()).observe(area);

// The shared screen may have been opened by the table's code, which its viewers must not see.
if (ownUrl) history.replaceState(null, "", ownUrl);

pickOwn(document);
alertOfTurn({ quietly: true });
arrange();
followTalk();
watchdog.start();
