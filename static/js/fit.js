// Makes the board as large as its space allows. All on it is measured in the size of its type.

import { all } from "./dom.js";
import { drawLines } from "./lines.js";

// A token is three times this, which is still large enough to tap.
const SMALLEST_PX = 9;
const STEP = 1.07;
// A board that turned for every small gain would be hard to follow.
const STEPS_WORTH_TURNING = 3;

/** From the largest. Below a size that is still easy to read, marks shrink to their symbols. */
function sizesFor(area) {
  const style = getComputedStyle(area);
  const limit = (name) => Number(style.getPropertyValue(name));
  // A television's limits are those for 1280 by 720, and grow with it.
  const scale = limit("--scales") ? Math.min(innerWidth / 1280, innerHeight / 720) : 1;
  const sizes = [{ size: Math.max(SMALLEST_PX, limit("--largest") * scale), tight: false }];
  for (let size = sizes[0].size / STEP; size >= SMALLEST_PX; size /= STEP) {
    const tight = size < limit("--roomy") * scale;
    const last = sizes[sizes.length - 1];
    if (tight && !last.tight) sizes.push({ size: last.size, tight });
    sizes.push({ size, tight });
  }
  return sizes;
}

const overflows = (box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

export function fitBoard() {
  const area = document.querySelector(".board-area");
  const board = area?.querySelector(".board");
  if (!board) return;
  const sizes = sizesFor(area);
  area.classList.remove("overflowing");
  for (const part of all("[data-weight]", board)) {
    part.style.setProperty("--weight", part.dataset.weight);
  }

  function fits(layout, index) {
    area.dataset.layout = layout;
    area.dataset.size = index;
    area.style.setProperty("--size", `${sizes[index].size}px`);
    area.classList.toggle("tight", sizes[index].tight);
    return ![board, ...all("[data-fits]", board)].some(overflows);
  }

  // A step seldom changes much, so the search starts at the size that fitted before.
  function largestFitting(layout, start) {
    let index = start;
    while (index < sizes.length && !fits(layout, index)) index++;
    while (index <= start && index > 0 && fits(layout, index - 1)) index--;
    return index;
  }

  const layouts = board.querySelector("[data-layouts]")?.dataset.layouts.split(" ") ?? [""];
  let layout = layouts.includes(area.dataset.layout) ? area.dataset.layout : layouts[0];
  let index = largestFitting(layout, Math.min(area.dataset.size ?? 0, sizes.length - 1));
  const other = layouts.find((name) => name !== layout);
  // The first layout is the one that the board prefers.
  const toBeat = other === layouts[0] || index === sizes.length ? 1 : STEPS_WORTH_TURNING;
  if (other && index >= toBeat && fits(other, index - toBeat)) {
    layout = other;
    index = largestFitting(other, index - toBeat);
  }
  area.classList.toggle("overflowing", !fits(layout, Math.min(index, sizes.length - 1)));
  drawLines(board);
}
