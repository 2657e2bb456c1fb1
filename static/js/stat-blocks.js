// The stat block in a figure's form: its numbers fill the form in, and a line is added to it by
// filling in a sentence.

import { all } from "./dom.js";

/** For each form, what its stat block gave the last time. Only what is new in it is filled in. */
const lastValues = new WeakMap();

/** For each open sentence, the line that stands for it in the stat block. */
const written = new WeakMap();

const textOf = (element) => element.closest("form").querySelector(".stat-block-field textarea");
const gapsOf = (sentence) => all("input, select", sentence);

function enter(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

export function fillIn(report) {
  const form = report.closest("form");
  const text = textOf(report);
  const { values, tidied } = report.firstElementChild.dataset;
  const [before, now] = [lastValues.get(form) ?? {}, JSON.parse(values)];
  lastValues.set(form, now);
  if (text.value === text.defaultValue) return;
  for (const [name, value] of Object.entries(now)) {
    const control = form.elements[`value.${name}`];
    if (!control || value === "" || value === before[name]) continue;
    const isNamedByHand = name === "name" && control.value && control.value !== before.name;
    if (!isNamedByHand) enter(control, value);
  }
  if (text.dataset.pasted === text.value && tidied) enter(text, tidied);
}

function write(sentence) {
  const line = [...sentence.children].map((part) => part.value ?? part.textContent).join("");
  const text = textOf(sentence);
  const lines = text.value.trim() ? text.value.trimEnd().split("\n") : [];
  const place = lines.lastIndexOf(written.get(sentence));
  const headings = JSON.parse(sentence.parentNode.dataset.above);
  const end = lines.findIndex((one) => headings.includes(one.trim().toLowerCase()));
  if (place >= 0) lines[place] = line;
  else lines.splice(end < 0 ? lines.length : end, 0, line);
  written.set(sentence, line);
  enter(text, lines.join("\n"));
}

/** A stat block has only one such line, so the sentence takes over the one that is there. */
function adopt(sentence) {
  const pattern = [...sentence.children].map((part) =>
    part.matches("span") ? part.textContent.replace(/\W/g, "\\$&") : "(\\S+)",
  );
  const found = textOf(sentence).value.match(new RegExp(`^${pattern.join("")}$`, "m"));
  if (!found) return;
  written.set(sentence, found[0]);
  gapsOf(sentence).forEach((gap, index) => {
    gap.value = found[index + 1];
  });
}

export function open(button) {
  for (const other of all("button", button.parentNode)) {
    other.setAttribute("aria-expanded", other === button);
    document.getElementById(other.getAttribute("aria-controls")).hidden = other !== button;
  }
  const sentence = document.getElementById(button.getAttribute("aria-controls"));
  written.delete(sentence);
  if ("single" in sentence.dataset) adopt(sentence);
  sentence.oninput = () => write(sentence);
  write(sentence);
  gapsOf(sentence)[0].select();
}
