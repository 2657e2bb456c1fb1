// Joins the two areas that an element's `data-joins` names with a line, wherever they have come
// to lie. A line passes through its element's label.

import { all, svg } from "./dom.js";

const CORNER = 22;

const middle = (low, high) => (low + high) / 2;

/** The point on a box's edge that faces a spot beside it, clear of the corners. */
function facing(box, [x, y], sideways) {
  const along = (value, low, high) => {
    const margin = Math.min(CORNER, (high - low) / 2);
    return Math.max(low + margin, Math.min(high - margin, value));
  };
  if (sideways) return [x < box.left ? box.left : box.right, along(y, box.top, box.bottom)];
  return [along(x, box.left, box.right), y < box.top ? box.top : box.bottom];
}

export function drawLines(board) {
  const canvas = board.querySelector(".lines");
  if (!canvas) return;
  const borders = all("[data-joins]", board);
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
