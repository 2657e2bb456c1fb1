// What only the GM's page has: keyboard shortcuts, reminders, selecting and dragging.

import { all, on } from "./dom.js";
import "./arrivals.js";
import "./dragging.js";
import "./gauge.js";
import "./pairs.js";
import { getPreference, setPreference, usesShortcuts } from "./page.js";

// Whoever was on a button that has since gone means that button with Enter, and not the question.
let wasElsewhere = false;
document.addEventListener("focusin", ({ target }) => {
  wasElsewhere = !target.closest("#panel");
});
document.addEventListener("pointerdown", () => {
  wasElsewhere = false;
});

function buttonFor({ key, target }) {
  const isIdle = target === document.body && !wasElsewhere;
  const acceptsPrompt = key === "n" || (key === "Enter" && isIdle);
  if (acceptsPrompt) return document.querySelector("#panel .act");
  return document.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

document.addEventListener("keydown", (event) => {
  if (!usesShortcuts(event)) return;
  const button = buttonFor(event);
  if (button) {
    event.preventDefault();
    button.click();
  }
});

// Only those who are picked for harm or healing can get half of it.
function offerHalves(form) {
  const picked = all("[name='list.figures']:checked", form).map((box) => box.value);
  for (const box of all(".chip [name='list.halved']", form)) {
    box.parentNode.hidden = !picked.includes(box.value);
    box.checked &&= !box.parentNode.hidden;
  }
}
on("change", "[name='list.figures']", (box) => offerHalves(box.form));
document.addEventListener("htmx:afterSettle", () => {
  all("form[data-kind=adjust], form[data-kind=deal_roll]").forEach(offerHalves);
});

// A reminder shows until it has been followed once at this table.
for (const reminder of all("[data-until]")) {
  const name = `${reminder.dataset.until}-${document.body.dataset.table}`;
  reminder.hidden = getPreference(name);
  reminder.querySelector("[data-dismiss]").addEventListener("click", () => {
    reminder.hidden = true;
    setPreference(name, true);
  });
}
