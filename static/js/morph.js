// Brings an element up to date in place, so that focus, scroll position and open folds survive.

// htmx binds an address to its element for good, so another address needs another element.
const IDENTIFYING = ["id", "data-field", "data-figure", "hx-get", "hx-post"];

/** What has left the page during this push. A later swap may want it in another place. */
const removed = document.createDocumentFragment();

export const forgetRemoved = () => removed.replaceChildren();

/** In `fresh`, a stub with `data-same="ID"` stands for the page's element of that id. */
export function morph(old, fresh) {
  morphNode(old, fresh);
  for (const stub of old.querySelectorAll("[data-same]")) {
    const id = stub.dataset.same;
    stub.replaceWith(document.getElementById(id) ?? removed.getElementById(id));
  }
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (fresh.dataset.same) return;
  // What such an element holds is the page's own, such as a form's error message.
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  if (old.isEqualNode(fresh)) return;
  morphAttributes(old, fresh);
  morphChildren(old, fresh);
}

function morphAttributes(old, fresh) {
  // The server sends no styles, which the content security policy would refuse.
  const isTheUsers = (name) => name === "style" || (old.tagName === "DETAILS" && name === "open");
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isTheUsers(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isTheUsers(name)) old.setAttribute(name, value);
  }
}

function morphChildren(parent, fresh) {
  // Backwards, so that each node can be placed before the one that follows it.
  const pairs = pairUp(parent, fresh).reverse();
  // Elements first. One that is in order is never moved: a phone would close its keyboard.
  const isElement = ([, child]) => child.nodeType === Node.ELEMENT_NODE;
  for (const round of [pairs.filter(isElement), pairs]) {
    let next = null;
    for (const pair of round) {
      const node = pair[0] ?? pair[1];
      const isInPlace = isElement(pair) ? isBefore(node, next) : node.nextSibling === next;
      if (node.parentNode !== parent || !isInPlace) parent.insertBefore(node, next);
      next = node;
    }
  }
  for (const [kept, child] of pairs) if (kept) morphNode(kept, child);
}

/** Each fresh child with the old one that it continues, if any. The other old ones are removed. */
function pairUp(parent, fresh) {
  const unmatched = new Map();
  for (const child of parent.childNodes) {
    const key = identity(child);
    if (!unmatched.has(key)) unmatched.set(key, []);
    unmatched.get(key).push(child);
  }
  const pairs = [];
  for (const child of fresh.childNodes) {
    const meant = child.dataset?.same && document.getElementById(child.dataset.same);
    pairs.push([unmatched.get(identity(meant ?? child))?.shift(), child]);
  }
  removed.append(...[...unmatched.values()].flat());
  return pairs;
}

/** Nodes with the same identity are matched by their position among each other. */
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  return node.nodeName + IDENTIFYING.map((name) => node.getAttribute(name)).join();
}

function isBefore(node, other) {
  return !other || Boolean(node.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
}
