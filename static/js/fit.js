// Lays the board out: as large as its space allows, and with lines between its areas, wherever
// they have come to lie. All on it is measured in the size of its type.

import { all, svg } from "./dom.js";

// A piece is three times this, which is still large enough to tap.
const SMALLEST_PX = 9;
const CORNER_PX = 22;
const STEP = 1.07;
// A board that turned for every small gain would be hard to follow.
const STEPS_WORTH_TURNING = 3;

/** From the largest. Below a size that is still easy to read, marks shrink to their symbols. */
function sizesFor(area) {
  // A list would rather scroll than shrink that far.
  const smallest = Number(area.querySelector("[data-smallest]")?.dataset.smallest ?? SMALLEST_PX);
  const style = getComputedStyle(area);
  const limit = (name) => Number(style.getPropertyValue(name));
  // A television's limits are those for 1280 by 720, and grow with it.
  const scale = limit("--scales") ? Math.min(innerWidth / 1280, innerHeight / 720) : 1;
  const sizes = [{ size: Math.max(smallest, limit("--largest") * scale), tight: false }];
  for (let size = sizes[0].size / STEP; size >= smallest; size /= STEP) {
    const tight = size < limit("--roomy") * scale;
    const last = sizes[sizes.length - 1];
    if (tight && !last.tight) sizes.push({ size: last.size, tight });
    sizes.push({ size, tight });
  }
  return sizes;
}

const overflows = (box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

const overflowsAnywhere = (board) =>
  [board, ...all("[data-fits], [data-steady]", board)].some(overflows);

const steadyParts = (board) => all("[data-steady]", board);

/** All that the right size depends on. Most steps change only numbers and rings. */
function whatTakesRoom(area, board) {
  const parts = all("[data-area], [data-figure], .piece > i, footer, .notice, .border", board);
  let names = parts.map(({ dataset, textContent }) => {
    return dataset.area ?? dataset.figure ?? textContent.length;
  });
  // Where areas keep their sizes, it does not matter who is where, or what marks they have.
  if (steadyParts(board).length) names = names.filter((name) => name.length).sort();
  return [area.clientWidth, area.clientHeight, board.className, ...names].join();
}

let fitted;
/** How the steady parts of the board share its room, and in which layout. */
let steady = {};

/** With `anew`, it does not rely on the last search, as after styles have arrived. */
export function fitBoard({ anew = false } = {}) {
  const area = document.querySelector(".board-area");
  const board = area?.querySelector(".board");
  if (!board) return;
  const parts = steadyParts(board);
  const plan = parts.map((part) => part.dataset.steady).join();
  if (plan !== steady.plan) steady = { plan, shares: parts.map(() => 1) };
  shareRoom(parts, steady.shares);
  const contents = plan + whatTakesRoom(area, board);
  const { scrollTop } = board;
  if (anew || contents !== fitted || overflowsAnywhere(board)) layOut(area, board, parts);
  board.scrollTop = scrollTop;
  fitted = contents;
  drawLines(board);
}

/** Without `shares`, each part takes the room that it needs. */
function shareRoom(parts, shares) {
  parts.forEach((part, index) => {
    part.style.setProperty("--weight", part.dataset.weight ?? "");
    part.style.flex = shares ? `${shares[index]} 1 0px` : "";
    // Otherwise it would grow with what is in it.
    part.style.minWidth = part.style.minHeight = shares ? "0" : "";
  });
}

/** Areas keep their places and sizes, unless the pieces would have to be much smaller for that. */
function layOut(area, board, parts) {
  const kept = searchSize(area, board, steady.layout);
  if (!parts.length) return;
  steady.layout = area.dataset.layout;
  if (steady.shares && kept <= STEPS_WORTH_TURNING) return;
  shareRoom(parts, null);
  const free = searchSize(area, board);
  if (!steady.shares || free === Infinity || kept > free + STEPS_WORTH_TURNING) {
    steady.layout = area.dataset.layout;
    steady.shares = free === Infinity ? null : parts.map(lengthInItsRow);
  }
  shareRoom(parts, steady.shares);
  searchSize(area, board, steady.layout);
}

function lengthInItsRow(part) {
  const isInRow = getComputedStyle(part.parentNode).flexDirection === "row";
  return isInRow ? part.offsetWidth : part.offsetHeight;
}

/** Returns by how many steps the board has had to shrink. It turns unless `onlyLayout` is given. */
function searchSize(area, board, onlyLayout) {
  const sizes = sizesFor(area);
  area.classList.remove("overflowing");

  function fits(layout, index) {
    area.dataset.layout = layout;
    area.dataset.size = index;
    area.style.setProperty("--size", `${sizes[index].size}px`);
    area.classList.toggle("tight", sizes[index].tight);
    return !overflowsAnywhere(board);
  }

  // A step seldom changes much, so the search starts at the size that fitted before.
  function largestFitting(layout, start) {
    let index = start;
    while (index < sizes.length && !fits(layout, index)) index++;
    while (index <= start && index > 0 && fits(layout, index - 1)) index--;
    return index;
  }

  let layouts = board.querySelector("[data-layouts]")?.dataset.layouts.split(" ") ?? [""];
  if (layouts.includes(onlyLayout)) layouts = [onlyLayout];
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
  return index < sizes.length ? index : Infinity;
}

/** Until all of the order is seen, the bar drops its seats, the places' words and its names. */
export function fitStrip() {
  const bar = document.querySelector(".bar");
  const order = bar.querySelector("#strip ol");
  const isCutOff = () => order && order.scrollWidth > order.clientWidth + 1;
  const savings = ["without-seats", "icons-only", "faces-only"];
  bar.classList.remove(...savings);
  for (const saving of savings) {
    if (isCutOff()) bar.classList.add(saving);
  }
  // One that has to scroll in any case is easier to follow by its names.
  if (isCutOff()) bar.classList.remove("faces-only");
}

const middle = (low, high) => (low + high) / 2;

/** The point on a box's edge that faces a spot beside it, clear of the corners. */
function facing(box, [x, y], sideways) {
  const along = (value, low, high) => {
    const margin = Math.min(CORNER_PX, (high - low) / 2);
    return Math.max(low + margin, Math.min(high - margin, value));
  };
  if (sideways) return [x < box.left ? box.left : box.right, along(y, box.top, box.bottom)];
  return [along(x, box.left, box.right), y < box.top ? box.top : box.bottom];
}

/** The elements whose lines are drawn, and where everything lay at that time. */
let drawn = {};

function placeOf({ offsetLeft, offsetTop, offsetWidth, offsetHeight, dataset }) {
  return [offsetLeft, offsetTop, offsetWidth, offsetHeight, dataset.area, dataset.joins];
}

/** Join the two areas that each `data-joins` names, through its element's label. */
function drawLines(board) {
  const canvas = board.querySelector(".lines");
  if (!canvas) return;
  const borders = all("[data-joins]", board);
  // Most steps move no area, and each new line would have the page laid out once more.
  const scene = [canvas, ...borders];
  const looks = borders.map((border) => border.className);
  const places =
    looks + [canvas.parentNode, ...all("[data-area]", board), ...borders].map(placeOf).join();
  if (places === drawn.places && scene.every((one, at) => one === drawn.scene[at])) return;
  drawn = { scene, places };
  for (const border of borders) border.style.transform = "";
  const origin = canvas.getBoundingClientRect();
  const boxOf = (id) => board.querySelector(`[data-area="${id}"]`).getBoundingClientRect();
  const lines = borders.map((border) => {
    const [one, other] = border.dataset.joins.split(" ").map(boxOf);
    const own = border.getBoundingClientRect();
    const spot = [middle(own.left, own.right), middle(own.top, own.bottom)];
    const gap = border.parentNode.getBoundingClientRect();
    const sideways = one.right <= gap.left + 1 && gap.right <= other.left + 1;
    const via = [...spot];
    // A label keeps the place that the layout gave it, so that no two are ever on one spot.
    if (!border.matches(".hard") || border.parentNode.children.length === 1) {
      const [low, high] = sideways ? ["top", "bottom"] : ["left", "right"];
      const shared = middle(Math.max(one[low], other[low]), Math.min(one[high], other[high]));
      const half = (own[high] - own[low]) / 2;
      via[Number(sideways)] = Math.max(gap[low] + half, Math.min(gap[high] - half, shared));
    }
    const points = [facing(one, via, sideways), via, facing(other, via, sideways)];
    return { border, points, shift: `translate(${via[0] - spot[0]}px,${via[1] - spot[1]}px)` };
  });
  canvas.replaceChildren();
  for (const { border, points, shift } of lines) {
    border.style.transform = shift;
    const path = points.map(([x, y]) => `${x - origin.left} ${y - origin.top}`).join("L");
    canvas.append(svg("path", { d: `M${path}`, class: border.className }));
  }
}
