// A form follows the choice that is made: it asks next what that needs, and its button says what
// it will do.

import { all, on } from "./dom.js";

const MAX_NAMED_AIMS = 3;

/** The forms in which someone has tapped a choice, be it the one that was picked already. */
const tapped = new WeakSet();

export function followChoices(form) {
  const deciding = all(":checked[data-shows]", form);
  const wanted = deciding.flatMap((box) => box.dataset.shows.split(" "));
  for (const field of all("[data-conditional]", form)) {
    field.hidden = !wanted.includes(field.dataset.field);
    // A disabled control is not sent.
    for (const control of all("[name]", field)) control.disabled = field.hidden;
  }
  for (const pair of all(".pair", form)) {
    const picked = pair.querySelector(":checked + span b");
    if (picked) pair.querySelector("output").textContent = picked.textContent;
  }
  askNext(form, deciding);
  const button = form.querySelector("[data-label]");
  if (button) button.textContent = deed(form) ?? button.dataset.label;
}

/** A choice that needs another one gives way to it, with a button that leads back. */
function askNext(form, deciding) {
  const back = form.querySelector("[data-back]");
  if (!back) return;
  const lists = all(".wide[data-conditional]:not([hidden])", form);
  const leads = (box) => lists.some((list) => box.dataset.shows.includes(list.dataset.field));
  const leader = deciding.find((box) => (tapped.has(form) || !box.defaultChecked) && leads(box));
  // The default needs no second question: the button says whom it is aimed at.
  for (const list of lists) list.classList.toggle("as-proposed", !leader);
  for (const field of all(".field", form)) {
    field.classList.toggle("answered", field.contains(leader ?? null));
  }
  back.hidden = !leader;
  if (leader) back.textContent = `‹ ${leader.nextSibling.firstChild.textContent}`;
}

function unanswered(form) {
  return all("[data-asks]:not([hidden])", form).find((list) => !list.querySelector(":checked"));
}

function deed(form) {
  if (unanswered(form)) return unanswered(form).dataset.asks;
  const what = form.querySelector(":checked[data-deed]")?.dataset.deed;
  const aims = all("[data-conditional] [data-picks]:checked:enabled + span b", form);
  const names = aims.map((aim) => aim.lastChild.textContent).join(", ");
  return what && names && aims.length <= MAX_NAMED_AIMS ? `${what}: ${names}` : what;
}

// The server would refuse it too, but could only guess at the reason.
on("htmx:confirm", "form", (form, event) => {
  if (!unanswered(form)) return;
  event.preventDefault();
  form.querySelector(".alert").textContent = unanswered(form).dataset.asks;
});

on("click", "[data-back]", (back) => {
  const first = all(".answered [type=radio]", back.form).find((box) => box.defaultChecked);
  first.click();
  tapped.delete(back.form);
  followChoices(back.form);
  first.focus();
});

on("click", ".pair input, .short input", (choice, event) => {
  tapped.add(choice.form);
  followChoices(choice.form);
  // Arrow keys click radio buttons too, with a `detail` of 0, and must leave the list open.
  if (event.detail) choice.closest(".pair, .other-choices")?.removeAttribute("open");
});
