// Draws blows over the board: a line from attacker to target, and the result.

import { all, byId, svg } from "./dom.js";

const STAYING = 3;

/** A figure's disc on the board, if it is in view. Of two, the first is the one in its fight. */
function discOf(id) {
  const disc = document.querySelector(`.board [data-figure="${id}"] .plate`);
  const box = disc?.getBoundingClientRect();
  const frame = byId("overlay").getBoundingClientRect();
  if (!box?.width || box.left < frame.left - 1 || box.right > frame.right + 1) return null;
  if (box.top < frame.top - 1 || box.bottom > frame.bottom + 1) return null;
  const radius = box.width / 2;
  return { x: box.left + radius - frame.left, y: box.top + radius - frame.top, radius };
}

function arrow(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [start, end] = [from.radius * 1.15, length - to.radius * 1.2];
  const head = Math.min(to.radius * 0.55, Math.max(4, end - start));
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const line = `M${start} 0Q${length / 2} ${(start - end) / 8} ${end - head} 0`;
  const group = svg("g", { transform: `translate(${from.x} ${from.y}) rotate(${angle})` });
  group.append(
    svg("path", { d: line, "stroke-width": to.radius / 7 }),
    svg("polygon", { points: `${end},0 ${end - head},${head / 2} ${end - head},${-head / 2}` }),
  );
  return group;
}

export function drawBlows(blows, fresh) {
  const overlay = byId("overlay");
  overlay.replaceChildren();
  const labelled = new Set();
  // Of several blows on one figure, the last gives the label.
  for (const blow of [...blows].reverse()) {
    const [from, to] = [blow.dataset.by, blow.dataset.on].map(discOf);
    if (!to) continue;
    const group = svg("g", { class: `${blow.className}${fresh ? " fresh" : ""}` });
    if (from) group.append(arrow(from, to));
    if (!labelled.has(blow.dataset.on)) {
      const size = to.radius * (/\d/.test(blow.textContent) ? 1.25 : 0.75);
      const y = Math.max(size, to.y - to.radius * 0.75);
      const label = svg("text", { x: to.x + to.radius * 0.6, y, "font-size": size });
      label.textContent = blow.textContent;
      group.append(label);
    }
    labelled.add(blow.dataset.on);
    overlay.prepend(group);
  }
}

/** The last result stays marked: the step's hits, if it had any. */
export function markLastResult() {
  const hits = all("#blows .hit");
  const last = (hits.length ? hits : all("#blows i")).slice(-STAYING);
  drawBlows([...last, ...all("i.planned")]);
}

document.addEventListener(
  "scroll",
  ({ target }) => target.closest?.(".board") && markLastResult(),
  true,
);
