// The library and the party: a tap anywhere on a line, or an arrow key, shows that figure's sheet.

import "./address.js";
import { byId, on } from "./dom.js";
import "./following.js";
import "./ticked.js";

const isOverTheList = () => getComputedStyle(byId("sheet")).position === "fixed";

function closeSheet() {
  byId("sheet").classList.remove("chosen");
  const address = new URL(location);
  address.searchParams.delete("figure");
  history.replaceState(null, "", address);
  document.querySelector("[name=figure]:checked")?.focus();
}

// Also for the line that is chosen already, whose sheet a phone may have closed.
on("click", "#rows tr", (line, { target }) => {
  if (target.closest(".tick")) return;
  const choice = line.querySelector("[name=figure]");
  if (target === choice) htmx.trigger("#rows", "chosen");
  else if (!target.closest("label")) choice.click();
});

// The sheet would be many tab stops away.
on("keydown", "[name=figure]", (_choice, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("sheet").querySelector(".sheet-actions button")?.focus();
});

on("click", "[data-close-sheet]", closeSheet);

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && isOverTheList() && !document.querySelector("dialog[open]")) closeSheet();
});
