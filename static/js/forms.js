// Forms: what was typed outlives a push.

import { followChoices } from "./choices.js";
import { all, on } from "./dom.js";
import { morph } from "./morph.js";

/** For each form, the values of the controls that someone has changed, by name. */
const edits = new WeakMap();

/** Update an element from the server's fresh copy, and keep what is being typed in it. */
export function refresh(element, fresh) {
  morph(element, fresh);
  htmx.process(element);
  const forms = element.matches("form") ? [element] : all("form", element);
  for (const form of forms) {
    restoreEdits(form);
    followChoices(form);
  }
}

function noteEdit(form, name) {
  if (!edits.has(form)) edits.set(form, new Map());
  edits.get(form).set(name, new FormData(form).getAll(name));
}

function restoreEdits(form) {
  for (const [name, values] of edits.get(form) ?? []) {
    const controls = [...form.elements].filter((control) => control.name === name);
    if (controls[0]?.closest(".order")) restoreOrder(controls, values);
    else restoreValues(controls, values);
  }
}

function restoreOrder(controls, values) {
  for (const value of values) {
    const row = controls.find((control) => control.value === value)?.closest("li");
    row?.parentNode.append(row);
  }
}

function restoreValues(controls, values) {
  const stillOffered = controls.some((control) => values.includes(control.value));
  for (const control of controls) {
    if (control.type === "radio" && !stillOffered) {
      control.checked = control.defaultChecked;
    } else if (control.type === "radio" || control.type === "checkbox") {
      control.checked = values.includes(control.value);
    } else if (control.type !== "hidden" && values.length && control.value !== values[0]) {
      control.value = values[0];
    }
  }
}

on("input", "form [name]", (control) => {
  control.removeAttribute("aria-invalid");
  // A refusal was about another choice.
  if (control.matches(".chip input")) control.form.querySelector(".alert")?.replaceChildren();
  noteEdit(control.form, control.name);
  followChoices(control.form);
});

on("click", "[data-move]", (button) => {
  // The neighbour moves, so that the button keeps the focus.
  const row = button.closest("li");
  const up = button.dataset.move === "up";
  if (up && row.previousElementSibling) row.after(row.previousElementSibling);
  if (!up && row.nextElementSibling) row.before(row.nextElementSibling);
  noteEdit(button.form, row.querySelector("input").name);
});

all("form").forEach(followChoices);
