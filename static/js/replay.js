// The replay's buttons and the recap's moments move its slider, whose input event fetches the step.

import { byId, fetchPart, on } from "./dom.js";
import { fitBoard } from "./fit.js";
import { refresh } from "./forms.js";
import { Pace } from "./pace.js";

const STEP_MS = 1400;

const slider = document.querySelector(".scrubber [type=range]");
const play = byId("play");
const pace = new Pace();
let isPlaying = false;
let timer;

const isAtEnd = () => slider.value === slider.max;

function goTo(page) {
  slider.value = page;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

function setPlaying(playing) {
  isPlaying = playing;
  clearTimeout(timer);
  play.textContent = playing ? play.dataset.pause : play.dataset.play;
}

play.addEventListener("click", () => {
  setPlaying(!isPlaying);
  if (isPlaying) goTo(isAtEnd() ? 1 : slider.valueAsNumber + 1);
});

// The next step waits until this one has come, so a slow connection skips none.
on("htmx:afterRequest", ".scrubber", (_form, { detail }) => {
  clearTimeout(timer);
  if (!detail.successful) return;
  if (isAtEnd()) setPlaying(false);
  if (isPlaying) timer = setTimeout(() => goTo(slider.valueAsNumber + 1), STEP_MS);
});

// A request that a newer one has replaced is not successful either, but it has not failed.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  on(failure, ".scrubber", () => setPlaying(false));
}

on("click", "[data-step]", (button) => {
  setPlaying(false);
  goTo(slider.valueAsNumber + Number(button.dataset.step));
});

on("click", "[data-page]", (link, event) => {
  event.preventDefault();
  setPlaying(false);
  goTo(link.dataset.page);
  if (byId("replay").getBoundingClientRect().top > innerHeight / 2) byId("replay").scrollIntoView();
});

async function followRecap() {
  const recap = byId("own-recap");
  const fresh = !document.hidden && (await fetchPart(recap.dataset.url));
  if (fresh) refresh(recap, fresh);
  if (recap.matches("[data-pending]")) setTimeout(followRecap, pace.next());
}
if (byId("own-recap")?.matches("[data-pending]")) followRecap();

const fit = () => fitBoard({ anew: true });
document.addEventListener("htmx:afterSettle", fit);
addEventListener("resize", fit);
fit();
