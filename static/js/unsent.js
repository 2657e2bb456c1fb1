// The dialog asks before it closes on something that was typed and not sent.

import { all, byId, on } from "./dom.js";

const BOXES = "textarea, input:not([type=radio], [type=checkbox], [type=search], [type=range])";

const dialog = byId("dialog");
const typedIn = new WeakSet();

const isUnsent = (box) => typedIn.has(box) && box.value && box.value !== box.defaultValue;
const holdsUnsent = () => dialog.open && all(BOXES, dialog).some(isUnsent);

export function closeDialog() {
  if (!holdsUnsent() || confirm(dialog.dataset.beforeClosing)) dialog.close();
}

function askFirst(event) {
  if (!event.cancelable || !holdsUnsent()) return;
  event.preventDefault();
  closeDialog();
}

on("input", BOXES, (box) => typedIn.add(box));

// Some forms stay open once they are saved.
document.addEventListener("accepted", ({ detail: source }) => {
  for (const box of all(BOXES, source)) typedIn.delete(box);
});

// This is also a phone's gesture for going back.
dialog.addEventListener("cancel", askFirst);
// A browser lets a page refuse only the first of two cancellations in a row.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) askFirst(event);
});
