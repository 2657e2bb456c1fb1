// Dragging on the GM's board: a piece to an area, an area to a place, or a box round figures.
// Each ends in a prompt that the selection bar or the tools offer to the keyboard too.

import { pickInQuestion } from "./board.js";
import { all } from "./dom.js";
import { namesOf, select, selectedIds } from "./selection.js";

const SLACK_PX = 6;
const TURNED = { left: "above", right: "below", above: "left", below: "right" };

/** Where the pointer went down, and once it has moved, what follows it. */
let start;
let drag;

function answer(kind, values) {
  const prompt = document.querySelector(`[data-drop=${kind}]`);
  // The fight may have ended during the drag.
  if (!prompt) return;
  const { token, field } = prompt.dataset;
  const { target, ...rest } = values;
  htmx.ajax("POST", document.body.dataset.answerUrl, {
    source: prompt,
    values: { token, [`value.${field}`]: target, ...rest },
  });
}

function floating(className, text = "") {
  const element = Object.assign(document.createElement("div"), { className, textContent: text });
  document.body.append(element);
  return element;
}

function highlight(area, side = "") {
  for (const other of all("[data-drop-here]")) other.removeAttribute("data-drop-here");
  area?.setAttribute("data-drop-here", side);
}

function follow(ghost, { clientX, clientY }, selector) {
  Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
  return document.elementFromPoint(clientX, clientY)?.closest(`.board ${selector}`);
}

function pieceDrag(piece) {
  const id = piece.dataset.figure;
  const ids = selectedIds().includes(id) ? selectedIds() : [id];
  const ghost = floating("ghost", namesOf(ids));
  const home = ids.length === 1 ? piece.closest("[data-area]") : null;
  let area;
  return {
    ghost,
    move(event) {
      area = follow(ghost, event, "[data-area]");
      highlight(area === home ? null : area);
    },
    drop() {
      if (!area || area === home) return;
      answer("place_figures", { "list.figures": ids, target: area.dataset.area });
      select([]);
    },
  };
}

/** Who faces whom: dropping a fighter on a foe does what tapping the two does. */
function pairDrag(piece) {
  const ghost = floating("ghost", namesOf([piece.dataset.figure]));
  let foe;
  return {
    ghost,
    move(event) {
      foe = follow(ghost, event, "[data-figure]");
    },
    drop() {
      if (foe && pickInQuestion(piece)) pickInQuestion(foe);
    },
  };
}

/** The edge of the area that the pointer is nearest to. */
function sideOf(area, { clientX, clientY }) {
  const box = area.getBoundingClientRect();
  const x = (clientX - box.left) / box.width - 0.5;
  const y = (clientY - box.top) / box.height - 0.5;
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "left" : "right";
  return y < 0 ? "above" : "below";
}

function areaDrag(handle) {
  const own = handle.closest("[data-area]");
  const ghost = floating("ghost", handle.textContent);
  let area;
  let side;
  return {
    ghost,
    move(event) {
      area = follow(ghost, event, "[data-area]:has([data-drags-area])");
      if (area === own) area = null;
      side = area && sideOf(area, event);
      highlight(area, side);
    },
    drop() {
      if (!area) return;
      const isTurned = area.closest("[data-layout=rows]");
      answer("place_area", {
        "value.area": own.dataset.area,
        "value.side": isTurned ? TURNED[side] : side,
        target: area.dataset.area,
      });
    },
  };
}

function boxDrag({ clientX: startX, clientY: startY, shiftKey }) {
  const ghost = floating("lasso");
  const kept = shiftKey ? selectedIds() : [];
  return {
    ghost,
    move({ clientX, clientY }) {
      const [left, right] = [Math.min(startX, clientX), Math.max(startX, clientX)];
      const [top, bottom] = [Math.min(startY, clientY), Math.max(startY, clientY)];
      Object.assign(ghost.style, {
        left: `${left}px`,
        top: `${top}px`,
        width: `${right - left}px`,
        height: `${bottom - top}px`,
      });
      const inside = all(".board [data-figure]").filter((piece) => {
        const box = (piece.querySelector(".plate") ?? piece).getBoundingClientRect();
        return box.right > left && box.left < right && box.bottom > top && box.top < bottom;
      });
      select([...kept, ...inside.map((piece) => piece.dataset.figure)]);
    },
    drop() {},
  };
}

function begin(down) {
  const offers = (kind) => document.querySelector(`[data-drop=${kind}]`);
  const piece = down.target.closest("[data-figure]");
  const handle = down.target.closest("[data-drags-area]");
  if (document.querySelector(`#panel [data-field="${piece?.dataset.figure}"] > .pair`)) {
    return pairDrag(piece);
  }
  if (piece && offers("place_figures")) return pieceDrag(piece);
  if (handle && offers("place_area")) return areaDrag(handle);
  return boxDrag(down);
}

function end() {
  drag?.ghost.remove();
  highlight(null);
  start = null;
  drag = null;
}

document.addEventListener("pointerdown", (event) => {
  if (event.button === 0 && event.target.closest("#drawing")) start = event;
});

document.addEventListener("pointermove", (event) => {
  if (!start) return;
  const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
  if (distance > SLACK_PX) drag ??= begin(start);
  drag?.move(event);
});

document.addEventListener("pointerup", () => {
  if (drag) {
    drag.drop();
    // The browser follows the end of a drag with a click, which is none.
    const swallow = (click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
  }
  end();
});

document.addEventListener("pointercancel", end);
document.addEventListener("keydown", ({ key }) => key === "Escape" && end());
