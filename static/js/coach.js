// An example's tips: one at a time, each once in this browser, until they are told to stop.

import { all, on } from "./dom.js";
import { getPreference, setPreference } from "./page.js";

let current;

export function showTip() {
  const coach = document.querySelector(".coach");
  for (const box of all("[data-preference=tips]")) box.parentNode.hidden = !coach;
  if (!coach) return;
  const seen = getPreference("tips-seen", []);
  const tips = getPreference("tips", true) ? all("[data-tip]", coach) : [];
  const shown =
    tips.find((tip) => tip.dataset.tip === current) ??
    tips.find((tip) => !seen.includes(tip.dataset.tip));
  current = shown?.dataset.tip;
  coach.hidden = !shown;
  for (const tip of tips) tip.hidden = tip !== shown;
  if (shown) setPreference("tips-seen", [...new Set([...seen, current])]);
}

/** The board needs the room. The tip can come again. Says whether one was showing. */
export function putTipOff() {
  const coach = document.querySelector(".player .coach:not([hidden])");
  if (!coach) return false;
  coach.hidden = true;
  const seen = getPreference("tips-seen", []).filter((key) => key !== current);
  setPreference("tips-seen", seen);
  return true;
}

on("click", "[data-stop-tips]", () => {
  setPreference("tips", false);
  showTip();
});

on("change", "[data-preference=tips]", () => {
  setPreference("tips-seen", []);
  showTip();
});
