// Small helpers that every module uses.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const byId = (id) => document.getElementById(id);

/** Listen on the document, so that elements that a push brings later are covered too. */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}

/** Those that htmx sends. They say which of the browser's seats this page shows. */
export const pageHeaders = () => JSON.parse(document.body.getAttribute("hx-headers"));

export function parseHtml(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** One element from the server, or nothing if it has none to give just now. */
export async function fetchPart(address) {
  try {
    const signal = AbortSignal.timeout?.(10000);
    const response = await fetch(address, { headers: pageHeaders(), signal });
    if (response.status === 200) return parseHtml(await response.text()).firstElementChild;
  } catch (error) {
    console.warn(error);
  }
}

export function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const entry of Object.entries(attributes)) element.setAttribute(...entry);
  return element;
}

export function openInDialog(address) {
  htmx.ajax("GET", address, { target: "#dialog-body", swap: "innerHTML" });
}

/** Open every <details> round an element. */
export function unfold(element) {
  let fold = element.parentNode.closest("details");
  while (fold) {
    fold.open = true;
    fold = fold.parentNode.closest("details");
  }
}
