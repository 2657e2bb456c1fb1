// Draws blows over the board: a line from each attacker to the target, and what it comes to.

import { all, byId, svg } from "./dom.js";

/** A figure's disc on the board, if it is in view. Of two, the first is the one in its fight. */
function discOf(id) {
  const disc = document.querySelector(`.board [data-figure="${id}"] .plate`);
  const box = disc?.getBoundingClientRect();
  const frame = byId("overlay").getBoundingClientRect();
  if (!box?.width || box.left < frame.left - 1 || box.right > frame.right + 1) return null;
  if (box.top < frame.top - 1 || box.bottom > frame.bottom + 1) return null;
  const radius = box.width / 2;
  // A television shows what a fighter has left, below his name or in its place.
  const captions = all("b bdi, .name, .left", disc.closest("[data-figure]"));
  const name = captions
    .map((one) => one.getBoundingClientRect())
    .filter(({ width }) => width)
    .pop();
  const below = { width: name?.width ?? 0, bottom: (name?.bottom ?? 0) - box.top - radius };
  return { x: box.left + radius - frame.left, y: box.top + radius - frame.top, radius, below };
}

/** How far from a disc's middle a line towards `other` is clear of the disc and of its name. */
function clearance(disc, other, length) {
  const [sideways, down] = [Math.abs(other.x - disc.x) / length, (other.y - disc.y) / length];
  const leavesName = Math.min(disc.below.bottom / down, disc.below.width / 2 / sideways);
  const crossesName = down > 0 && leavesName * down > disc.radius;
  // Between close neighbours, an arrow across a name is better than none.
  const hasRoom = leavesName + 2 * other.radius < length;
  return Math.max(disc.radius * 1.2, crossesName && hasRoom ? leavesName + 2 : 0);
}

function arrow(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [start, end] = [clearance(from, to, length), length - clearance(to, from, length)];
  const head = Math.min(to.radius * 0.55, Math.max(4, end - start));
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const line = `M${start} 0Q${(start + end) / 2} ${(start - end) / 8} ${end - head} 0`;
  const group = svg("g", { transform: `translate(${from.x} ${from.y}) rotate(${angle})` });
  group.append(
    svg("path", { d: line, "stroke-width": to.radius / 7 }),
    svg("polygon", { points: `${end},0 ${end - head},${head / 2} ${end - head},${-head / 2}` }),
  );
  return group;
}

/** Harm stands at a disc's top, and healing at its foot. A long sum is set smaller. */
function label(blow, to) {
  const text = blow.textContent;
  const size = to.radius * (/\d/.test(text) ? Math.min(1.25, 4.4 / text.length) : 0.75);
  const top = Math.max(size, to.y - to.radius * 0.75);
  const y = blow.className === "heal" ? to.y + to.radius * 0.8 : top;
  const element = svg("text", { x: to.x + to.radius * 0.3, y, "font-size": size });
  element.textContent = text;
  return element;
}

export function drawBlows(blows, fresh) {
  const groups = [];
  const labelled = new Set();
  // Of a miss and a parry on one figure, the last gives the label.
  for (const blow of [...blows].reverse()) {
    const to = discOf(blow.dataset.on);
    if (!to) continue;
    const group = svg("g", { class: `${blow.className}${fresh ? " fresh" : ""}` });
    const attackers = blow.dataset.by.split(" ").map(discOf).filter(Boolean);
    group.append(...attackers.map((from) => arrow(from, to)));
    const spot = `${blow.dataset.on} ${blow.className === "heal"}`;
    if (!labelled.has(spot)) group.append(label(blow, to));
    labelled.add(spot);
    groups.unshift(group);
  }
  // All at once, since each change to the page would have the next disc measured anew.
  byId("overlay").replaceChildren(...groups);
}

/** The last result stays marked. Misses and parries do only if it has nothing else. */
export function markLastResult() {
  const results = all("#blows .hit, #blows .heal, #blows .resists");
  drawBlows([...(results.length ? results : all("#blows i")), ...all("i.planned")]);
}

document.addEventListener(
  "scroll",
  ({ target }) => target.closest?.(".board") && markLastResult(),
  true,
);
