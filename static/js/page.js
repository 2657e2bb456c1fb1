// What every page has: the dialog, the menu, and this browser's preferences.

import { all, byId, on } from "./dom.js";
import { followChoices } from "./forms.js";
import "./requests.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const menu = document.querySelector(".menu");

// A private window may refuse storage. A preference then lasts as long as its checkbox.
export function getPreference(name, fallback = false) {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function setPreference(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

function showPreferences() {
  for (const box of all("[data-preference]")) {
    box.checked = getPreference(box.dataset.preference, box.defaultChecked);
  }
}

function setCookie(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

function openDialog() {
  const dialog = byId("dialog");
  menu.open = false;
  all("form", dialog).forEach(followChoices);
  showPreferences();
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  // On a phone, focusing a field would cover half of the form with the keyboard.
  if (matchMedia("(pointer: fine)").matches) {
    dialog.querySelector(".field :is(input, select):not([type=hidden])")?.focus();
  }
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "dialog-body") openDialog();
});

on("click", "[data-show]", (button) => {
  byId("dialog-body").replaceChildren(byId(button.dataset.show).content.cloneNode(true));
  openDialog();
});

on("click", "[data-close]", () => byId("dialog").close());

on("click", "body", (_body, { target }) => {
  if (!target.closest(".menu")) menu.open = false;
});

on("click", "[data-copy]", (button) => {
  // The clipboard interface needs HTTPS, which a table on the home network does not have.
  button.previousElementSibling.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copy;
});

on("click", "[data-language]", (button) => {
  setCookie("language", button.dataset.language);
  location.reload();
});

on("click", "[data-pick-theme]", (picked) => {
  document.documentElement.dataset.theme = picked.dataset.pickTheme;
  setCookie("theme", picked.dataset.pickTheme);
  for (const button of picked.parentNode.children) button.ariaPressed = button === picked;
});

on("change", "[data-preference]", (box) => setPreference(box.dataset.preference, box.checked));

showPreferences();
