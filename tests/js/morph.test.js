import assert from "node:assert/strict";
import { test } from "node:test";
import { JSDOM } from "jsdom";

const { document, MutationObserver, Node } = new JSDOM().window;
Object.assign(globalThis, { document, Node });
const { forgetRemoved, morph } = await import("../../static/js/morph.js");

function element(html) {
  const region = document.createElement("div");
  region.innerHTML = html;
  return region;
}

function onPage(html) {
  const region = element(html);
  document.body.replaceChildren(region);
  forgetRemoved();
  return region;
}

/** Morphs, and returns every node that was taken out of the page, even for a moment. */
function removedByMorphing(region, html) {
  const observer = new MutationObserver(() => {});
  observer.observe(region, { childList: true, subtree: true });
  morph(region, element(html));
  return observer.takeRecords().flatMap((record) => [...record.removedNodes]);
}

test("text and attributes change in the same element", () => {
  const region = onPage('<p class="hurt" title="old">12</p>');
  const paragraph = region.firstChild;
  morph(region, element('<p class="down" lang="de">0</p>'));
  assert.equal(region.firstChild, paragraph);
  assert.equal(region.innerHTML, '<p class="down" lang="de">0</p>');
});

test("a field keeps its focus and its typing while others come and go round it", () => {
  const region = onPage('<p id="a"></p><input id="dice"><p id="b"></p>');
  const field = region.querySelector("input");
  field.focus();
  field.value = "3 4";
  const removed = removedByMorphing(region, '<p id="c"></p><p id="d"></p><input id="dice">');
  assert.equal(removed.includes(field), false);
  assert.equal(document.activeElement, field);
  assert.equal(field.value, "3 4");
});

test("elements follow their ids into a new order", () => {
  const region = onPage('<li id="a"></li><li id="b"></li><li id="c"></li>');
  const [a, b, c] = region.children;
  morph(region, element('<li id="c"></li><li id="a"></li><li id="b"></li>'));
  for (const [place, kept] of [c, a, b].entries()) assert.equal(region.children[place], kept);
});

for (const name of ["id", "data-field", "data-figure", "hx-get", "hx-post"]) {
  test(`another ${name} makes another element`, () => {
    const region = onPage(`<form ${name}="one"></form>`);
    const form = region.firstChild;
    morph(region, element(`<form ${name}="two"></form>`));
    assert.equal(form.isConnected, false);
    assert.equal(region.innerHTML, `<form ${name}="two"></form>`);
  });
}

test("rows keep their place, and so the focus, when one before them goes", () => {
  const row = (id) => `<li id="${id}"><input></li>\n`;
  const region = onPage(row("a") + row("b") + row("c"));
  const input = region.querySelector("#c input");
  input.focus();
  morph(region, element(row("b") + row("c")));
  assert.equal(input.ownerDocument.activeElement, input);
  assert.equal(region.innerHTML, row("b") + row("c"));
});

test("a style that the page has set stays", () => {
  const region = onPage('<p class="old" style="top: 1px;"></p>');
  morph(region, element('<p class="new"></p>'));
  assert.equal(region.innerHTML, '<p class="new" style="top: 1px;"></p>');
});

test("a fold stays as its reader left it", () => {
  const region = onPage("<details open>1</details><details>1</details>");
  morph(region, element("<details>2</details><details open>2</details>"));
  assert.equal(region.innerHTML, '<details open="">2</details><details>2</details>');
});

test("what the page wrote into a data-keep element stays", () => {
  const region = onPage("<p data-keep>That is no roll.</p><b>1</b>");
  morph(region, element("<p data-keep></p><b>2</b>"));
  assert.equal(region.textContent, "That is no roll.2");
});

test("a stub keeps the element that it names, wherever among its siblings", () => {
  const region = onPage('<p id="a">1</p><p id="b">2</p>');
  const [a, b] = region.children;
  morph(region, element('<i data-same="b"></i><hr><i data-same="a"></i>'));
  assert.equal(region.innerHTML, '<p id="b">2</p><hr><p id="a">1</p>');
  assert.ok(region.firstChild === b && region.lastChild === a);
});

for (const order of ["leaves first", "arrives first"]) {
  test(`an element moves to another parent when it ${order}`, () => {
    const [from, to] = onPage('<div><p id="a">1</p></div><div></div>').children;
    const swaps = [() => morph(from, element("")), () => morph(to, element('<i data-same="a">'))];
    for (const swap of order === "leaves first" ? swaps : swaps.reverse()) swap();
    assert.deepEqual([from.innerHTML, to.innerHTML], ["", '<p id="a">1</p>']);
  });
}

test("any tree becomes any other", () => {
  // A seeded generator, so that a failure can be repeated.
  let seed = 1;
  function below(limit) {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  }
  function randomHtml(depth) {
    let html = "";
    for (let count = below(5); count > 0; count--) {
      const tag = ["div", "span", "section"][below(3)];
      const attribute = ["", ` id="${below(3)}"`, ` class="${below(3)}"`][below(3)];
      const isText = depth === 0 || below(4) === 0;
      html += isText ? below(9) : `<${tag}${attribute}>${randomHtml(depth - 1)}</${tag}>`;
    }
    return html;
  }

  const region = onPage("");
  for (let round = 0; round < 300; round++) {
    const html = randomHtml(3);
    morph(region, element(html));
    assert.equal(region.innerHTML, html);
  }
});
