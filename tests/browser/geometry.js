// What is wrong with where things are on this page. `figures` are the ids that must be in view.
({ figures, selectors }) => {
  const problems = [];
  const all = (selector) => [...document.querySelectorAll(selector)];

  // A clipped or covered point belongs to some other element.
  function isInView(element, owner = element) {
    const boxes = [...element.getClientRects()].filter((box) => box.width > 4);
    const isOwn = (x, y) => owner.contains(document.elementFromPoint(x, y));
    return (
      boxes.length > 0 &&
      boxes.every(({ left, right, top, bottom }) => {
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const points = [[x, y], [left + 3, y], [right - 3, y], [x, top + 3], [x, bottom - 3]];
        return points.every((point) => isOwn(...point));
      })
    );
  }

  for (const selector of selectors) {
    const found = all(selector);
    if (!found.length) problems.push(`no ${selector}`);
    for (const element of found) {
      if (!isInView(element, element.closest("button, li, p") ?? element)) {
        problems.push(`${selector} is not in view: ${element.textContent.trim()}`);
      }
    }
  }

  for (const [id, name] of Object.entries(figures)) {
    const discs = all(`.board [data-figure="${id}"] .plate`);
    const shown = discs.filter((disc) => isInView(disc, disc.closest("[data-figure]")));
    if (!shown.length) problems.push(`${name} is not in view`);
  }

  const names = ".piece > b, .stack > b, .heading > *, .fight h3, .chip b, #mine bdi, .act, .beside *";
  for (const element of all(names)) {
    if (element.closest(".sr-only") || !element.checkVisibility()) continue;
    if (element.scrollWidth > element.clientWidth + 1 && element.clientWidth) {
      problems.push(`cut off: ${element.textContent}`);
    }
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (const word of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
        const range = new Range();
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
        if (lines.size > 1) problems.push(`broken: ${word[0]}`);
      }
    }
  }

  const ordinary = ["action", "attack", "parry", "blows", "formation"];
  const turns = ordinary.map((kind) => `.player [data-kind=${kind}] .question`);
  for (const box of all(["html", "body", ".board", ...turns].join())) {
    if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1) {
      problems.push(`${box.className || box.tagName} scrolls`);
    }
  }
  return problems;
};
