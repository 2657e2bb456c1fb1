// Forms: what was typed outlives a push, a choice asks next what it needs, and the button says what
// it will do.

import { all, on } from "./dom.js";
import { morph } from "./morph.js";

const MAX_NAMED_AIMS = 3;
const REQUESTING = "[hx-get], [hx-post]";
const statBlocks = () => import("./stat-blocks.js");

/** The forms in which someone has tapped a choice, be it the one that was picked already. */
const tapped = new WeakSet();

/** For each form, the values of the controls that someone has changed, by name. */
const edits = new WeakMap();

/** Rolls that are typed and not yet sent. An overrule may ask for them again in a new form. */
const unsentRolls = new Map();
const rollBoxes = (form) => all("[data-question] .roll input", form);
const rollKey = (box) => `${box.form.dataset.question} ${box.name}`;

/** Update an element from the server's fresh copy, and keep what is being typed in it. */
export function refresh(element, fresh) {
  const sendsRequests = fresh.matches(REQUESTING) || fresh.querySelector(REQUESTING);
  morph(element, fresh);
  if (sendsRequests) htmx.process(element);
  const forms = element.matches("form") ? [element] : all("form", element);
  for (const form of forms) {
    restoreEdits(form);
    restoreRolls(form);
    followChoices(form);
  }
}

/** Shows the conditional fields that picked options call for, and returns those options. */
function showWanted(form) {
  const isOutOfSight = (box) => box.closest("[data-conditional][hidden]");
  const deciding = all(":checked[data-shows]", form).filter((box) => !isOutOfSight(box));
  const wanted = deciding.flatMap((box) => box.dataset.shows.split(" "));
  for (const field of all("[data-conditional]", form)) {
    field.hidden = !wanted.includes(field.dataset.field);
    // A disabled control is not sent.
    for (const control of all("[name]", field)) control.disabled = field.hidden;
  }
  return deciding;
}

export function followChoices(form) {
  // Twice, since a field that appears or goes may call for others in its turn.
  showWanted(form);
  const deciding = showWanted(form);
  for (const verb of all("[data-verb]", form)) {
    const picked = verb.closest(".field").querySelector(":checked").closest(".targets");
    verb.classList.toggle("picked", picked?.dataset.of === verb.dataset.verb);
  }
  for (const pair of all(".pair", form)) {
    const picked = pair.querySelector(":checked + span b");
    if (picked) pair.querySelector("output").textContent = picked.textContent;
  }
  askNext(form, deciding);
  const button = form.querySelector("[data-label]");
  if (button) button.textContent = deed(form) ?? button.dataset.label;
}

/** A deed gives way to its targets, or to a list that it needs, with a button that leads back. */
function askNext(form, deciding) {
  const back = form.querySelector("[data-back]");
  if (!back) return;
  // The default needs no second question: the button says whom it is aimed at.
  const isChosen = (box) => tapped.has(form) || !box.defaultChecked;
  const lists = all(".wide[data-conditional]:not([hidden])", form);
  const leads = (box) => lists.some((list) => box.dataset.shows.includes(list.dataset.field));
  const leader = deciding.find((box) => isChosen(box) && leads(box));
  const open = all(".targets :checked", form).find(isChosen)?.closest(".targets");
  for (const list of lists) list.classList.toggle("as-proposed", !leader);
  for (const field of all(".field", form)) {
    field.classList.toggle("answered", !open && field.contains(leader ?? null));
  }
  for (const list of all(".targets", form)) list.classList.toggle("open", list === open);
  back.hidden = !leader && !open;
  if (back.hidden) return;
  back.textContent = `‹ ${open?.dataset.of ?? leader.nextSibling.firstChild.textContent}`;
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

function noteRolls(form) {
  for (const box of rollBoxes(form)) unsentRolls.set(rollKey(box), box.value);
}

function restoreRolls(form) {
  for (const box of rollBoxes(form)) box.value ||= unsentRolls.get(rollKey(box)) ?? "";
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

// Whoever turns harm into healing means the other side.
on("input", ".sentence [name='sign.health']", (deed) => {
  const targets = deed.form.elements["several.targets"];
  const { opposite, turnsOn } = targets.selectedOptions[0].dataset;
  if (opposite && turnsOn === deed.value) {
    targets.value = opposite;
    noteEdit(deed.form, targets.name);
  }
});

on("click", ".sheet-lines > button", async (button) => (await statBlocks()).open(button));
on("htmx:afterSwap", ".block-read", async (report) => (await statBlocks()).fillIn(report));
on("input", ".stat-block-field textarea", (text, { inputType }) => {
  if (inputType === "insertFromPaste") text.dataset.pasted = text.value;
});

on("htmx:afterSwap", ".line-read", (report) => {
  for (const { dataset } of all("[data-fills]", report)) {
    const control = report.closest("form").elements[dataset.fills];
    control.value = dataset.value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

on("input", "form", noteRolls);
on("htmx:responseError", "form", noteRolls);
// Not once they are accepted: the push with the next question may come before that.
on("htmx:beforeSend", "form", (form) => {
  for (const box of rollBoxes(form)) unsentRolls.delete(rollKey(box));
});

// Such a form stays when it has been answered, and starts anew.
document.addEventListener("accepted", ({ detail: source }) => {
  if (!source.matches("[data-resets]")) return;
  edits.delete(source);
  source.reset();
});

// The server would refuse it too, but could only guess at the reason.
on("htmx:confirm", "form", (form, event) => {
  if (!unanswered(form)) return;
  event.preventDefault();
  form.querySelector(".alert").textContent = unanswered(form).dataset.asks;
});

// The server asks about an unlikely result. Whoever sends it again unchanged insists on it.
on("htmx:configRequest", "form", (form, { detail }) => {
  for (const box of all(".roll.whole [aria-invalid]:enabled", form)) {
    if (box.value) detail.parameters[box.name] = `${box.value}!`;
  }
});

// A target of an ability stands for two values: see `combat.rendering.deeds`.
on("htmx:configRequest", "form", (form, { detail }) => {
  for (const box of all(".chip :checked:enabled", form)) {
    const [deed, aimField, target] = box.value.split("@");
    if (!aimField || !box.closest(".deeds, .targets")) continue;
    detail.parameters[box.name] = deed;
    detail.parameters[aimField] = target;
  }
});

on("click", "[data-verb]", (verb) => {
  const lists = all(".targets", verb.closest(".field"));
  const targets = lists.find((list) => list.dataset.of === verb.dataset.verb);
  const boxes = all("input", targets);
  const isProposed = (box) => box.defaultChecked || "proposed" in box.dataset;
  const first = boxes.find(isProposed) ?? boxes[0];
  first.click();
  first.focus({ preventScroll: true });
});

on("click", "[data-back]", (back) => {
  const field = back.form.querySelector(".answered, .field:has(.targets.open)");
  const proposed = all("[type=radio]", field).find((box) => box.defaultChecked);
  proposed.click();
  tapped.delete(back.form);
  followChoices(back.form);
  field.querySelector(".picked, :checked").focus();
});

on("click", ".pair input, .short input", (choice, event) => {
  tapped.add(choice.form);
  followChoices(choice.form);
  // Arrow keys click radio buttons too, with a `detail` of 0, and must leave the list open.
  if (event.detail) choice.closest(".field").querySelector("details")?.removeAttribute("open");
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
