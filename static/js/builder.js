// The builder: the search that adds, the steppers, and a board that follows both.

import { all, byId, on } from "./dom.js";
import "./dragging.js";
import { fitBoard } from "./fit.js";
import "./following.js";
import { usesShortcuts } from "./page.js";

const search = document.querySelector("#adding [name=q]");
/** Steppers whose number the server has yet to take. */
const unsent = new WeakSet();
/** What the search box held when Enter was pressed. */
let asked;

const fit = () => fitBoard({ anew: true });

on("htmx:beforeSend", "#adding", (form, { target }) => {
  if (target === form) asked = search.value;
});

on("input", "#adding", (form) => form.querySelector(".alert").replaceChildren());

// The box is ready for the next name, unless the GM has begun to type that already.
document.addEventListener("accepted", ({ detail: source }) => {
  const hasAdded = source.matches("#found button, [hx-post*='/add-new']");
  if (!hasAdded && !(source.id === "adding" && search.value === asked)) return;
  if (!search.value) return;
  search.value = "";
  search.dispatchEvent(new Event("input", { bubbles: true }));
  if (source.matches("#found button") && matchMedia("(pointer: fine)").matches) search.focus();
});

on("keydown", ".finder", (_finder, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [search, ...all("#found button")];
  stops[stops.indexOf(document.activeElement) + step]?.focus();
});

on("click", "[data-by]", (button) => {
  const box = button.form.elements["value.count"];
  box.value = Math.max(0, (Number(box.value) || 0) + Number(button.dataset.by));
  unsent.add(box);
  box.dispatchEvent(new Event("change", { bubbles: true }));
});

on("input", ".stepper input", (box) => unsent.add(box));

on("htmx:afterRequest", ".stepper", (form, { detail }) => {
  const box = form.elements["value.count"];
  const isLatest = detail.requestConfig.parameters["value.count"] === box.value;
  if (isLatest) unsent.delete(box);
  if (isLatest && detail.failed) box.value = box.defaultValue;
});

document.addEventListener("pushed", () => {
  for (const box of all(".stepper input")) if (!unsent.has(box)) box.value = box.defaultValue;
  fitBoard();
});

document.addEventListener("keydown", (event) => {
  if (!usesShortcuts(event)) return;
  const target = event.key === "/" ? search : byId({ u: "undo", r: "redo" }[event.key]);
  if (!target) return;
  event.preventDefault();
  if (target === search) search.focus();
  else target.click();
});

new ResizeObserver(fit).observe(document.querySelector(".board-area"));
addEventListener("load", () => {
  fit();
  // A quick GM types before htmx listens.
  if (search.value) search.dispatchEvent(new Event("input", { bubbles: true }));
});
