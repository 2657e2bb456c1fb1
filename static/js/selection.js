// The GM selects figures on the board or in the roster, and a bar offers what can be done to them.

import { inspect, pickInQuestion } from "./board.js";
import { all, byId, on } from "./dom.js";
import { usesShortcuts } from "./page.js";
import { showPeek } from "./peek.js";

const MAX_NAMED_TARGETS = 2;

const selected = new Set();
let shownTurn = currentTurn();

// The builder has no roster.
const lineOf = (id) => byId(`line-${id}`) ?? document.querySelector(`.board [data-figure="${id}"]`);
const amountBox = () => document.querySelector("#selection [name='value.amount']");

export const namesOf = (ids) =>
  ids.map((id) => lineOf(id).querySelector("b").textContent).join(", ");

export const selectedIds = () => [...selected];

export function select(ids) {
  selected.clear();
  for (const id of ids) selected.add(id);
  showSelection();
}

function showSelection() {
  for (const id of selected) if (!lineOf(id)) selected.delete(id);
  for (const piece of all("main [data-figure]")) {
    const isSelected = selected.has(piece.dataset.figure);
    piece.toggleAttribute("data-selected", isSelected);
    if (piece.matches("button")) piece.setAttribute("aria-pressed", isSelected);
  }
  const lines = selectedIds().map(lineOf);
  const toolbar = document.querySelector(".toolbar");
  toolbar.classList.toggle("selecting", lines.length > 0);
  toolbar.classList.toggle("several", lines.length > 1);
  toolbar.classList.toggle(
    "all-hidden",
    lines.every((line) => line.matches(".unseen")),
  );
  toolbar.querySelector("output")?.replaceChildren(namesOf(selectedIds()));
  showPeek(selected.size === 1 ? selectedIds()[0] : "", namesOf(selectedIds()));
  showAim();
}

/** What would act on the selection says whom. That is never its own figure. */
function showAim() {
  for (const form of all("#focus form[data-takes-selection]")) {
    const targets = selectedIds().filter((id) => id !== form.dataset.takesSelection);
    let named = namesOf(targets.slice(0, MAX_NAMED_TARGETS));
    if (targets.length > MAX_NAMED_TARGETS) named += ", …";
    for (const button of all(".damage", form)) {
      if (named) button.dataset.aim = named;
      else delete button.dataset.aim;
    }
    for (const name of all("[data-names-selection]", form)) {
      name.textContent = named || name.dataset.namesSelection;
    }
    showChances(form, targets);
  }
}

/** An action brings its chances along, for each target and each way to roll. */
function showChances(form, targets) {
  const checked = all(".modes input", form).findIndex((box) => box.checked);
  for (const output of all("[data-by-target]", form)) {
    const { target, byTarget } = output.dataset;
    const chances = targets.length < 2 && JSON.parse(byTarget)[targets[0] ?? target];
    output.textContent = chances ? chances[Math.max(checked, 0)] : "";
  }
}

/** Only where a stat block is in focus, whose damage would go to the selection. */
function currentTurn() {
  return document.querySelector("#focus [data-turn]")?.dataset.turn;
}

/** An attack may have several damage rolls, so its targets stay until the turn is over. */
function followTurn() {
  const hasEnded = shownTurn !== currentTurn();
  shownTurn = currentTurn();
  // An amount that the GM is typing still needs its targets.
  if (hasEnded && !amountBox()?.value) deselect();
  else showSelection();
}

on("click", "main [data-figure]", (piece, event) => {
  const id = piece.dataset.figure;
  // The keyboard has the question's own choices, so Enter always selects.
  const mayAim = event.detail && piece.closest(".board") && !selected.size;
  if (event.shiftKey || event.ctrlKey || event.metaKey) {
    if (!selected.delete(id)) selected.add(id);
    showSelection();
  } else if (!mayAim || !pickInQuestion(piece)) {
    select(selected.size === 1 && selected.has(id) ? [] : [id]);
  }
  // From the keyboard, the bar would be many tab stops away.
  if (!event.detail && !event.shiftKey) {
    document.querySelector(".selecting .selection :is(input:not([type=hidden]), button)")?.focus();
  }
});

on("dblclick", "main [data-figure]", (piece) => inspect(piece.dataset.figure));

on("click", ".board", (_board, { target }) => {
  if (target.closest("[data-figure], button, a")) return;
  const area = target.closest("[data-area]");
  if (selected.size) select([]);
  else if (area && !pickInQuestion(area)) {
    area.querySelector("[data-drags-area]")?.click();
  }
});

on("click", "[data-inspect]", () => inspect(selectedIds()[0]));

function deselect() {
  const first = lineOf(selectedIds()[0]);
  // The bar goes, and must not take the focus with it.
  if (document.activeElement.closest(".selection")) first?.focus();
  select([]);
}

on("click", "[data-deselect]", deselect);

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) deselect();
  // With a selection, a number or a sign begins its harm or healing.
  if (selected.size && /^[\d+-]$/.test(event.key) && usesShortcuts(event)) amountBox()?.focus();
});

on("htmx:configRequest", ".selection [data-list]", (source, { detail }) => {
  const ids = selectedIds();
  if ("ofFirst" in source.dataset) detail.parameters.figure = ids.shift();
  if (source.dataset.list) detail.parameters[`list.${source.dataset.list}`] = ["", ...ids];
  if (source.dataset.kind === "adjust") detail.parameters["value.amount"] = amountBox().value;
});

on("htmx:configRequest", "[data-takes-selection]", (source, { detail }) => {
  const name = `list.${source.dataset.list ?? "figures"}`;
  if (selected.size || source.dataset.list) detail.parameters[name] = ["", ...selectedIds()];
});

on("change", "#focus .modes", showAim);

// What was selected has been dealt with, and the next click belongs to the question again.
document.addEventListener("accepted", ({ detail: source }) => {
  // Its form has just started anew.
  if (source.matches("[data-resets]")) showAim();
  if (!source.closest(".selection, #dialog, [data-kind=end_turn]")) return;
  const amount = amountBox();
  if (amount) {
    amount.value = "";
    amount.dispatchEvent(new Event("input", { bubbles: true }));
  }
  deselect();
});

document.addEventListener("pushed", followTurn);
showSelection();
