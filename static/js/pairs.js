// While the GM decides who faces whom, the board draws a line for each pair.

import { markLastResult } from "./blows.js";
import { all, on } from "./dom.js";

const lines = Object.assign(document.createElement("div"), { hidden: true });
document.body.append(lines);

function listPairs() {
  lines.replaceChildren();
  for (const foe of all("#panel .pair [data-picks]:checked")) {
    const line = Object.assign(document.createElement("i"), { className: "planned" });
    line.dataset.by = foe.closest("[data-field]").dataset.field;
    line.dataset.on = foe.dataset.picks;
    lines.append(line);
  }
}

on("change", "#panel .pair", () => {
  listPairs();
  markLastResult();
});
document.addEventListener("pushed", listPairs);
listPairs();
markLastResult();
