// Tapping a figure picks it in the open form, or else opens its dialog.

import { all, byId, on, unfold } from "./dom.js";

const { seat, figureUrl } = document.body.dataset;

/** The board is the same for all players, so each page marks its own figures itself. */
export function markOwnFigures() {
  for (const card of all("#mine [data-figure]")) {
    const id = card.dataset.figure;
    for (const part of all(`.board [data-figure="${id}"], .board [data-figures~="${id}"]`)) {
      part.toggleAttribute("data-mine", true);
    }
  }
}

/** Says whether the panel had a use for the figure. */
function pickInPanel(id) {
  const panel = byId("panel");
  // In a list of who faces whom, the first tap opens a fighter's row, and the second picks a foe.
  const pairs = all(".pair", panel);
  const ownPair = panel.querySelector(`[data-field="${id}"] > .pair`);
  if (ownPair) {
    for (const pair of pairs) pair.open = pair === ownPair;
    ownPair.scrollIntoView({ block: "nearest" });
    return true;
  }
  const within = pairs.length ? ".pair[open]" : "";
  const choice = panel.querySelector(`${within} [data-picks="${id}"]:enabled`);
  if (!choice) return false;
  unfold(choice);
  choice.click();
  choice.scrollIntoView({ block: "nearest" });
  choice.closest(".pair")?.removeAttribute("open");
  return true;
}

on("click", "main [data-figure]", (tapped) => {
  // The shared screen may run on the GM's browser, whose dialogs hold secrets.
  if (seat === "screen") return;
  const id = tapped.dataset.figure;
  if (tapped.closest(".board") && pickInPanel(CSS.escape(id))) return;
  htmx.ajax("GET", figureUrl.replace("__id__", id), { target: "#dialog-body", swap: "innerHTML" });
});
