// What every page has: the dialog, the menu, and this browser's preferences.

import { all, byId, on } from "./dom.js";
import { followChoices } from "./forms.js";
import { getPreference, setPreference } from "./preferences.js";
import "./requests.js";
import { closeDialog } from "./unsent.js";

export { getPreference, setPreference };

const FIRST_CONTROL = ".field :is(input, select):not([type=hidden])";
const TEXT_CONTROLS = "textarea, select, input:not([type=radio], [type=checkbox])";

/** The menu that the open dialog came from. */
let openingMenu;

export function usesShortcuts(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return false;
  if (document.querySelector("dialog[open]") || event.target.matches(TEXT_CONTROLS)) return false;
  return getPreference("keys", true);
}

function showPreferences() {
  document.body.classList.toggle("own-dice", getPreference("own-dice"));
  for (const box of all("[data-preference]")) {
    box.checked = getPreference(box.dataset.preference, box.defaultChecked);
  }
}

function closeMenus(except) {
  for (const menu of all(".menu")) menu.open &&= menu === except;
}

function openDialog() {
  const dialog = byId("dialog");
  if (!dialog.open) openingMenu = document.activeElement.closest(".menu");
  closeMenus();
  all("form", dialog).forEach(followChoices);
  showPreferences();
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  // On a phone, focusing a field would cover half of the form with the keyboard.
  if (matchMedia("(pointer: fine)").matches) {
    const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector(FIRST_CONTROL);
    first?.focus();
    // What is typed replaces what stands there, and is not put in front of it.
    if (first?.matches("input")) first.select();
  }
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "dialog-body") openDialog();
});

on("click", "[data-show]", (button) => {
  byId("dialog-body").replaceChildren(byId(button.dataset.show).content.cloneNode(true));
  htmx.process(byId("dialog-body"));
  openDialog();
});

on("click", "[data-close]", (button) => {
  const dialog = button.closest("dialog");
  if (dialog.id === "dialog") closeDialog();
  else dialog.close();
});

// Its opener is hidden in a closed menu, and with no focus at all, Enter would play the turn.
byId("dialog").addEventListener("close", () => openingMenu?.firstElementChild.focus());

on("click", "body", (_body, { target }) => closeMenus(target.closest(".menu")));

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  document.activeElement.closest(".menu")?.firstElementChild.focus();
  closeMenus();
});

on("click", "[data-own-dice]", (button) => {
  const usesOwn = document.body.classList.toggle("own-dice");
  setPreference("own-dice", usesOwn);
  const boxes = all(".roll input:enabled", button.form);
  if (usesOwn) return boxes[0]?.focus();
  // A number in a box that is out of sight would still be sent.
  for (const box of all(".roll input")) {
    box.value = "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

on("click", "[data-copy]", (button) => {
  // The clipboard interface needs HTTPS, which a table on the home network does not have.
  button.previousElementSibling.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copy;
});

on("click", "[data-pick-theme]", (picked) => {
  document.documentElement.dataset.theme = picked.value;
  for (const button of picked.parentNode.children)
    button.setAttribute("aria-pressed", button === picked);
});

on("change", "[data-preference]", (box) => setPreference(box.dataset.preference, box.checked));

showPreferences();
