// Lets a step be seen: pieces slide to where they went, and its blows play one after another.
// The board is already current underneath, so none of this delays anything.

import { drawBlows, markLastResult } from "./blows.js";
import { all } from "./dom.js";

const BLOW_MS = 650;
const SEQUENCE_MS = 2600;
/** More than these would only flicker, so they are marked at once. */
const MAX_PLAYED = 12;
const SLIDE_MS = 350;

/** An undo brings back a step whose blows have been seen. */
const played = new Set();
const slides = [];
let timer;

const lastStep = () => document.querySelector("#blows i")?.dataset.step;

export function skipMotion() {
  const isPlaying = timer || slides.length;
  clearTimeout(timer);
  timer = null;
  for (const motion of slides.splice(0)) motion.finish();
  if (isPlaying) markLastResult();
}

function playFrom(blows, index, delay) {
  if (index === blows.length) return skipMotion();
  drawBlows([blows[index]], true);
  timer = setTimeout(() => playFrom(blows, index + 1, delay), delay);
}

function spotsOfPieces() {
  return all(".board [data-figure] .plate").map((disc) => {
    const { left, top, width, height } = disc.getBoundingClientRect();
    const piece = disc.closest("[data-figure]");
    // A piece that only makes room, or grows with the board, has not moved.
    const home = `${piece.closest("[data-area]")?.dataset.area} ${piece.getAttribute("transform")}`;
    return { piece, id: piece.dataset.figure, home, x: left + width / 2, y: top + height / 2 };
  });
}

function slide(before) {
  for (const { piece, id, home, x, y } of spotsOfPieces()) {
    const old = before.filter((spot) => spot.id === id);
    if (!old.length || old.some((spot) => spot.home === home)) continue;
    // Inside a drawing, a pixel is one of the drawing's units.
    const scale = piece.getScreenCTM?.().a ?? 1;
    const translate = [`${(old[0].x - x) / scale}px ${(old[0].y - y) / scale}px`, "0 0"];
    const timing = { duration: SLIDE_MS, easing: "ease" };
    slides.push(piece.animate({ translate, zIndex: [2, 2] }, timing));
  }
}

/** Let `update` change the board, and show what it has changed. */
export function withMotion(update) {
  skipMotion();
  played.add(lastStep());
  const before = spotsOfPieces();
  update();
  slide(before);
  if (!played.has(lastStep())) playBlows();
}

function playBlows() {
  const blows = all("#blows i");
  if (!blows.length || blows.length > MAX_PLAYED) return;
  const delay = Math.min(BLOW_MS, SEQUENCE_MS / blows.length);
  drawBlows([]);
  timer = setTimeout(() => playFrom(blows, 0, delay), slides.length ? SLIDE_MS : 0);
}

for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, skipMotion, true);
