// A tap on the board belongs to the question in view. If that has no use for it, it opens the
// figure's dialog, or on the dashboard selects the figure.

import { all, byId, on, openInDialog } from "./dom.js";
import { usesShortcuts } from "./page.js";

const { seat, figureUrl } = document.body.dataset;
// Without :is(), which older televisions lack.
const PARTS = ".board [data-figure], [data-figures], [data-area]";
let shownFight;
let shownTurn;

const question = () => document.querySelector("#panel .prompt");

function mark(attribute, ids) {
  for (const part of all(PARTS)) {
    const { figure, figures, area } = part.dataset;
    const own = attribute === "data-mine" ? (figure ?? figures ?? "").split(" ") : [figure ?? area];
    const isMySlot = attribute === "data-mine" && part.dataset.seat === seat;
    part.toggleAttribute(attribute, isMySlot || own.some((id) => ids.includes(id)));
  }
}

/** The board is the same for all players, so each page marks its own figures and aims itself. */
export function markBoard() {
  const mine = all("#mine [data-figure]").map((line) => line.dataset.figure);
  const aims = all("#panel [data-picks]:checked:enabled").map((choice) => choice.dataset.picks);
  mark("data-mine", mine);
  const pairing = all("#panel .pair[open]").map((pair) => pair.parentNode.dataset.field);
  mark("data-aimed", document.querySelector("#panel .pair") ? pairing : aims);
}

/** A strip that is too long for its bar shows whose turn it is. */
export function showActiveSlot() {
  const active = document.querySelector("#strip .active");
  const strip = active?.parentNode;
  if (strip) strip.scrollLeft = active.offsetLeft + active.offsetWidth * 1.5 - strip.clientWidth;
  if (strip && strip.scrollLeft > active.offsetLeft) strip.scrollLeft = active.offsetLeft;
  // So does a board that is too long for its space, once for each turn.
  const current = document.querySelector(".overflowing [aria-current]");
  if (current !== shownTurn) current?.scrollIntoView({ block: "center" });
  shownTurn = current;
}

/** Where fights are a swipe apart, this shows the player's own. An onlooker follows his aim. */
export function showOwnFight() {
  const fights = document.querySelector("[data-swipes]");
  const form = question();
  let own =
    fights?.querySelector(`[data-figures~="${form?.dataset.about}"]`) ??
    fights?.querySelector(":scope > [data-mine]");
  if (own?.matches("[data-onlookers]")) {
    own = fights.querySelector("[data-figure][data-aimed]")?.closest("[data-figures]");
  }
  if (!own || shownFight === `${own.id} ${form?.id}`) return;
  shownFight = `${own.id} ${form?.id}`;
  fights.scrollLeft += own.getBoundingClientRect().left - fights.getBoundingClientRect().left;
}

/** Says whether the question had a use for this figure or area. */
function pickById(id, { onlyFollowing = false } = {}) {
  const form = question();
  if (!form) return false;
  // In a list of who faces whom, the first tap opens a fighter's row, and the second picks a foe.
  const pairs = all(".pair", form);
  const ownPair = form.querySelector(`[data-field="${id}"] > .pair`);
  if (ownPair) {
    for (const pair of pairs) pair.open = pair === ownPair;
    ownPair.scrollIntoView({ block: "nearest" });
    markBoard();
    return true;
  }
  const within = pairs.length ? ".pair[open]" : ".field:not(.answered)";
  const choices = all(`${within} [data-picks="${id}"]:enabled`, form);
  // What is done to oneself or to an ally is rare, and must not take the tap that opens a sheet.
  const isMine = document.querySelector(`#mine [data-figure="${id}"]`);
  const isAskedFor = (one) => one.closest(".targets.open, [data-conditional]");
  const choice = choices.find(isAskedFor) ?? (isMine || onlyFollowing ? null : choices[0]);
  if (!choice) return false;
  choice.click();
  choice.closest(".pair")?.removeAttribute("open");
  markBoard();
  return true;
}

/** A spell for a whole area is also aimed by tapping someone in it. */
export function pickInQuestion(tapped) {
  const { figure, area } = tapped.dataset;
  const around = tapped.parentNode.closest("[data-area]")?.dataset.area;
  const isAimed = [figure ?? area, around].some((id) => pickById(id, { onlyFollowing: true }));
  return isAimed || pickById(figure ?? area);
}

export function inspect(id) {
  openInDialog(figureUrl.replace("__id__", id));
}

// The shared screen may run on the GM's browser, whose dialogs hold secrets.
if (seat !== "screen" && seat !== "gm") {
  on("click", "main :is([data-figure], [data-area])", (tapped) => {
    if (tapped.closest(".board") && pickInQuestion(tapped)) return;
    if (tapped.dataset.figure) inspect(tapped.dataset.figure);
  });
}

on("change", "#panel", () => {
  markBoard();
  showOwnFight();
});

on("click", "[data-drawer]", () => {
  const drawer = byId("drawer");
  if (!drawer.offsetParent) drawer.showModal();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "q" || !usesShortcuts(event)) return;
  event.preventDefault();
  document.querySelector("#panel .question, #panel button")?.focus();
});
