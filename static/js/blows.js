// Lets a step be seen: tokens slide to where they went, and each blow draws a line and its result.
// The board is already current underneath, so none of this delays anything.

import { all, byId, svg } from "./dom.js";

const BLOW_MS = 650;
const SEQUENCE_MS = 2600;
const SLIDE_MS = 350;
const STAYING = 3;

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const played = new Set();
let timer;
const slides = [];

/** A figure's disc on the board, if it is in view. Of two, the first is the one in its fight. */
function discOf(id) {
  const box = document.querySelector(`.board [data-figure="${id}"] .plate`)?.getBoundingClientRect();
  const frame = byId("overlay").getBoundingClientRect();
  if (!box || box.left < frame.left - 1 || box.right > frame.right + 1) return null;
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

function draw(blows, fresh) {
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

/** End whatever is playing. The last result stays marked: the step's hits, if it had any. */
export function markLastResult() {
  clearTimeout(timer);
  timer = null;
  for (const motion of slides.splice(0)) motion.finish();
  const blows = all("#blows i");
  const hits = blows.filter((blow) => blow.matches(".hit"));
  played.add(blows[0]?.dataset.step);
  draw((hits.length ? hits : blows).slice(-STAYING));
}

function playFrom(blows, index, delay) {
  if (index === blows.length) return markLastResult();
  draw([blows[index]], true);
  timer = setTimeout(() => playFrom(blows, index + 1, delay), delay);
}

const spotsOfTokens = () =>
  all(".board [data-figure]").map((token) => {
    const { left, top, width, height } = token.querySelector(".plate")?.getBoundingClientRect() ?? {};
    return { token, id: token.dataset.figure, x: left + width / 2, y: top + height / 2 };
  });

function slide(before) {
  for (const { token, id, x, y } of spotsOfTokens()) {
    const old = before.filter((spot) => spot.id === id);
    if (!old.length || old.some((spot) => !(Math.hypot(spot.x - x, spot.y - y) > 12))) continue;
    // Inside a drawing, a pixel is one of the drawing's units.
    const scale = token.getScreenCTM?.().a ?? 1;
    const from = `${(old[0].x - x) / scale}px ${(old[0].y - y) / scale}px`;
    slides.push(token.animate({ translate: [from, "0 0"] }, { duration: SLIDE_MS, easing: "ease" }));
  }
}

/** Let `update` change the board, and show what it has changed. */
export function withMotion(update) {
  const before = isCalm() ? [] : spotsOfTokens();
  for (const motion of slides.splice(0)) motion.finish();
  update();
  const blows = all("#blows i");
  const isNews = blows.length && !played.has(blows[0].dataset.step);
  markLastResult();
  if (isCalm() || document.hidden) return;
  slide(before);
  if (!isNews) return;
  draw([]);
  const delay = Math.min(BLOW_MS, SEQUENCE_MS / blows.length);
  timer = setTimeout(() => playFrom(blows, 0, delay), slides.length ? SLIDE_MS : 0);
}

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => timer && markLastResult(), true);
}
document.addEventListener("scroll", ({ target }) => target.closest?.(".board") && markLastResult(), true);
