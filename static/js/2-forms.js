// Forms: what was typed outlives a push, fields follow the choice made, and errors stay in view.

const DOUBLE_TAP_MS = 350;
const edits = new WeakMap();

const controlsOf = (form, name) => [...form.elements].filter((control) => control.name === name);
const isTicked = (control) => control.type === "radio" || control.type === "checkbox";

function unfold(control) {
  for (let fold = control; (fold = fold.parentNode.closest("details")); ) fold.open = true;
}

function noteEdit(form, name) {
  if (!edits.has(form)) edits.set(form, new Map());
  edits.get(form).set(name, new FormData(form).getAll(name));
}

function restoreEdits(form) {
  for (const [name, values] of edits.get(form) ?? []) {
    const controls = controlsOf(form, name);
    const ordered = controls.filter((control) => control.closest(".order"));
    if (ordered.length) {
      for (const value of values) {
        const row = ordered.find((control) => control.value === value)?.closest("li");
        row?.parentNode.append(row);
      }
      continue;
    }
    const stillOffered = controls.some((control) => values.includes(control.value));
    for (const control of controls.filter(({ type }) => type !== "hidden")) {
      if (!isTicked(control)) {
        if (control.value !== values[0] && values.length) control.value = values[0];
      } else if (control.type === "radio" && !stillOffered) {
        control.checked = control.defaultChecked;
      } else {
        control.checked = values.includes(control.value);
      }
    }
  }
}

function followChoices(form) {
  const shown = all(":checked[data-shows]", form).flatMap((one) => one.dataset.shows.split(" "));
  for (const field of all("[data-conditional]", form)) {
    field.hidden = !shown.includes(field.dataset.field);
    for (const control of all("[name]", field)) control.disabled = field.hidden;
  }
  for (const pair of all(".pair", form)) {
    const picked = pair.querySelector(":checked + span");
    if (picked) pair.querySelector("output").textContent = picked.firstChild.textContent;
  }
  const label = form.querySelector("[data-typed] span");
  if (label) {
    label.dataset.rolls ??= label.textContent;
    const typed = all(".roll input:enabled", form).some((input) => input.value);
    label.textContent = typed ? label.parentNode.dataset.typed : label.dataset.rolls;
  }
}

function refresh(element, fresh) {
  morph(element, fresh);
  htmx.process(element);
  for (const form of element.matches("form") ? [element] : all("form", element)) {
    restoreEdits(form);
    followChoices(form);
  }
}

on("input", "form [name]", (control) => {
  control.removeAttribute("aria-invalid");
  noteEdit(control.form, control.name);
  followChoices(control.form);
});
on("click", ".pair input", (choice, event) => {
  // Arrow keys click radio buttons too, and must leave the list open.
  if (event.detail) choice.closest("details").open = false;
});
on("click", "[data-move]", (button) => {
  const row = button.closest("li");
  if (button.dataset.move === "up") row.previousElementSibling && row.after(row.previousElementSibling);
  else row.nextElementSibling && row.before(row.nextElementSibling);
  noteEdit(button.form, row.querySelector("input").name);
});
on("click", "[data-step]", (button) => {
  const slider = button.form.querySelector("[type=range]");
  slider.stepUp(Number(button.dataset.step));
  slider.dispatchEvent(new Event("input", { bubbles: true }));
});

// htmx would send a second request after the first; nothing here is meant to happen twice.
document.addEventListener("htmx:confirm", (event) => {
  const { verb, elt } = event.detail;
  if (verb === "post" && elt.matches(".htmx-request:not([hx-sync])")) event.preventDefault();
});
// The second tap of a double tap would otherwise land on whatever replaced the first one's button.
on("click", "button[hx-post], form[hx-post] button:not([type=button])", (_, event) => {
  if (!event.detail) return;
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
});

let toastTimer;
function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 8000);
}

function complain(source, { message, field }) {
  const form = source.isConnected ? source.closest("form") : null;
  const slot = form?.querySelector(".alert") ?? document.querySelector("dialog[open] > .alert");
  if (!slot) return toast(message);
  slot.textContent = message;
  const control = field && form?.querySelector(`[data-field="${CSS.escape(field)}"] [name]:not([type=hidden])`);
  if (!control) return;
  unfold(control);
  control.setAttribute("aria-invalid", "true");
  control.focus();
}

// A dialog is not live. When its form has gone stale, the present one takes over what was typed.
async function renew(form) {
  const reply = await fetch(form.dataset.source);
  if (reply.ok) refresh(form, parsed(await reply.text()).firstElementChild);
}

// The form may be gone by the time of the reply, and htmx's later events with it.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  for (const slot of all(".alert[role]")) slot.replaceChildren();
  const offline = () => complain(elt, { message: document.body.dataset.offline });
  xhr.addEventListener("error", offline);
  xhr.addEventListener("timeout", offline);
  xhr.addEventListener("load", () => {
    if (xhr.status === 204 && elt.dataset.done) elt.querySelector("button").textContent = elt.dataset.done;
    else if (xhr.status === 204 && elt.closest("dialog")) byId("dialog").close();
    document.dispatchEvent(new Event("answered"));
    if (xhr.status < 400) return;
    if (!xhr.getResponseHeader("Content-Type")?.includes("json")) return offline();
    complain(elt, JSON.parse(xhr.responseText));
    if (xhr.status === 409 && elt.dataset.source) renew(elt);
  });
});
