// The Evening page: its encounters are sorted by dragging their handles, or with the arrow keys.

import "./arrivals.js";
import "./dates.js";
import { all, on } from "./dom.js";
import "./following.js";
import "./roster-handover.js";
import "./ticked.js";

/** The item that is being dragged, and the one that followed it at the start. */
let drag;
let lastSave = Promise.resolve();

/** One after the other, since each move builds on the one before. */
function save(item) {
  const values = { before: item.nextElementSibling?.dataset.encounter ?? "" };
  const send = () => htmx.ajax("POST", item.dataset.moveUrl, { source: item, values });
  lastSave = lastSave.then(send, send);
}

// The neighbour moves, so that the handle keeps the focus and the pointer.
const moveUp = (item) => item.after(item.previousElementSibling);
const moveDown = (item) => item.before(item.nextElementSibling);

function middleOf(item) {
  const { top, height } = item.querySelector(".encounter").getBoundingClientRect();
  return top + height / 2;
}

function drop() {
  if (!drag) return;
  const { item, follower } = drag;
  drag = null;
  item.classList.remove("dragged");
  if (item.nextElementSibling !== follower) save(item);
}

on("pointerdown", ".handle", (handle, event) => {
  if (event.button !== 0) return;
  const item = handle.closest("li");
  drag = { item, follower: item.nextElementSibling };
  item.classList.add("dragged");
  handle.setPointerCapture(event.pointerId);
});

document.addEventListener("pointermove", ({ clientY }) => {
  if (!drag) return;
  const { item } = drag;
  while (item.previousElementSibling && clientY < middleOf(item.previousElementSibling)) {
    moveUp(item);
  }
  while (item.nextElementSibling && clientY > middleOf(item.nextElementSibling)) moveDown(item);
});

document.addEventListener("pointerup", drop);
document.addEventListener("pointercancel", drop);

on("keydown", ".handle", (handle, event) => {
  const item = handle.closest("li");
  if (event.key === "ArrowUp" && item.previousElementSibling) moveUp(item);
  else if (event.key === "ArrowDown" && item.nextElementSibling) moveDown(item);
  else return;
  event.preventDefault();
  save(item);
});

// A menu that someone has used no longer follows its markup, as when its rest has been taken.
document.addEventListener("pushed", () => {
  for (const menu of all(".rest-between:not(.htmx-request)")) {
    menu.value = menu.querySelector("[selected]")?.value ?? "";
  }
});

document.addEventListener("accepted", ({ detail: source }) => {
  source.closest(".menu")?.removeAttribute("open");
});
