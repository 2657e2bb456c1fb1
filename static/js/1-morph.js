"use strict";
// Brings an element up to date in place, so that focus, scroll position and open folds survive.

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  if (old.isEqualNode(fresh)) return;
  const isFold = old.tagName === "DETAILS";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !(isFold && name === "open")) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !(isFold && name === "open")) {
      old.setAttribute(name, value);
    }
  }
  morphChildren(old, fresh);
}

// Children are matched by id, or else by position among their kind. A node that stays is never
// moved: a phone would close its keyboard.
function morphChildren(old, fresh) {
  const waiting = new Map();
  for (const child of old.childNodes) {
    const key = identity(child);
    waiting.has(key) ? waiting.get(key).push(child) : waiting.set(key, [child]);
  }
  const pairs = [...fresh.childNodes].map((child) => [waiting.get(identity(child))?.shift(), child]);
  for (const unmatched of waiting.values()) unmatched.forEach((child) => child.remove());
  let next = null;
  for (const [kept, child] of pairs.reverse()) {
    const inPlace = kept && (!next || kept.compareDocumentPosition(next) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (kept && (inPlace || kept.nodeType === Node.ELEMENT_NODE)) {
      if (!inPlace) old.insertBefore(kept, next);
      morph(kept, child);
      next = kept;
    } else {
      kept?.remove();
      next = old.insertBefore(child, next);
    }
  }
}

// htmx binds an address to its element for good, so another address needs another element.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const marks = ["id", "data-field", "data-phase", "hx-get", "hx-post"].map((name) => node.getAttribute(name));
  return node.nodeName + marks.join();
}

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const found = event.target.closest?.(selector);
    if (found) listener(found, event);
  });
}

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
