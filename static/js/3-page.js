// What every page has: the dialog, the menu, and this browser's preferences.

const preferences = {
  get(name, fallback = false) {
    try {
      return JSON.parse(localStorage.getItem(name)) ?? fallback;
    } catch {
      return fallback;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(name, JSON.stringify(value));
    } catch {
      // Private windows may refuse; the preference then lasts as long as its checkbox.
    }
  },
};

function showPreferences() {
  for (const box of all("[data-preference]")) {
    box.checked = preferences.get(box.dataset.preference, box.defaultChecked);
  }
}

function openDialog() {
  const dialog = byId("dialog");
  document.querySelector(".menu").open = false;
  all("form", dialog).forEach(followChoices);
  showPreferences();
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  // On a phone, focusing a field would cover half of the form with the keyboard.
  if (matchMedia("(pointer: fine)").matches) {
    dialog.querySelector(".field :is(input, select):not([type=hidden])")?.focus();
  }
}

function setCookie(name, value) {
  document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`;
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "dialog-body") openDialog();
});
on("click", "[data-show]", (button) => {
  byId("dialog-body").replaceChildren(byId(button.dataset.show).content.cloneNode(true));
  openDialog();
});
on("click", "[data-close]", () => byId("dialog").close());
on("click", "#toast", (toast) => toast.replaceChildren());
on("click", "body", (_, { target }) => {
  if (!target.closest(".menu")) document.querySelector(".menu").open = false;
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
  setCookie("theme", (document.documentElement.dataset.theme = picked.dataset.pickTheme));
  for (const button of picked.parentNode.children) button.ariaPressed = button === picked;
});
on("change", "[data-preference]", (box) => preferences.set(box.dataset.preference, box.checked));

for (const reminder of all("[data-until]")) {
  const name = `${reminder.dataset.until}-${document.body.dataset.table}`;
  reminder.hidden = preferences.get(name);
  reminder.querySelector("[data-dismiss]").addEventListener("click", () => {
    preferences.set(name, (reminder.hidden = true));
  });
}
showPreferences();
all("form").forEach(followChoices);
