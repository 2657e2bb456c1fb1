// htmx's requests: none counts twice or hangs, and a refusal is shown where it belongs.

import { all, byId, on, pageHeaders, parseHtml, unfold } from "./dom.js";
import { refresh } from "./forms.js";

const DOUBLE_TAP_MS = 350;
const OVERDUE_MS = 2000;
const TOAST_MS = 8000;

/** For each form or button, its request that has no reply yet. */
const pending = new Map();

/** For each form or button, the key by which the server knows another try of its request. */
const requestKeys = new WeakMap();

let toastTimer;

function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

function showError(source, { message, field }) {
  const form = source.isConnected ? source.closest("form") : null;
  const slot = form?.querySelector(".alert") ?? document.querySelector("#dialog[open] > .alert");
  if (!slot) return toast(message);
  slot.textContent = message;
  if (!form || !field) return;
  const wrapper = `[data-field="${CSS.escape(field)}"]`;
  const control = form.querySelector(`${wrapper} [name]:not([type=hidden])`);
  if (!control) return;
  unfold(control);
  control.setAttribute("aria-invalid", "true");
  control.focus();
}

function showOffline(source) {
  showError(source, { message: document.body.dataset.offline });
}

/** The connection is back. A request that it swallowed would wait a minute for its timeout. */
export function recoverFromCut() {
  for (const slot of all("[role=alert]")) {
    if (slot.textContent === document.body.dataset.offline) slot.replaceChildren();
  }
  for (const request of pending.values()) {
    // An upload may itself be what has choked the socket, so only a tap starts it again.
    if (request.isUpload) request.overdueAt = 0;
    else sendAgain(request);
  }
}

/** As it was sent: by now, a push may have put the next question into its form. */
function sendAgain({ xhr, address, config }) {
  // This drops the first try without an event, so htmx goes on waiting for the one reply.
  xhr.open(config.verb.toUpperCase(), address);
  for (const [name, value] of Object.entries(config.headers)) {
    if (value !== null) xhr.setRequestHeader(name, value);
  }
  xhr.send(new URLSearchParams(config.formData));
}

function notePending({ elt, xhr, pathInfo, requestConfig: config }) {
  const isUpload = [...config.formData.values()].some((value) => value.size > 0);
  const overdueAt = isUpload ? Infinity : Date.now() + OVERDUE_MS;
  pending.set(elt, { xhr, address: pathInfo.finalRequestPath, config, isUpload, overdueAt });
  xhr.addEventListener("loadend", () => {
    if (pending.get(elt)?.xhr === xhr) pending.delete(elt);
  });
}

function requestKey(source) {
  // `crypto.randomUUID` needs HTTPS.
  if (!requestKeys.has(source)) {
    requestKeys.set(source, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  }
  return requestKeys.get(source);
}

/** No push reaches a dialog. When its form is out of date, it is fetched again. */
async function reloadForm(form) {
  const response = await fetch(form.dataset.source, { headers: pageHeaders() });
  if (response.ok) refresh(form, parseHtml(await response.text()).firstElementChild);
}

/** Our own errors are JSON. */
function isFromProxy(xhr) {
  return xhr.status >= 400 && !xhr.getResponseHeader("Content-Type")?.includes("json");
}

function handleResponse(source, xhr) {
  if (xhr.status === 204) {
    document.dispatchEvent(new CustomEvent("accepted", { detail: source }));
    if (source.dataset.done) source.querySelector("button").textContent = source.dataset.done;
    else if (source.closest("[data-details]")) import("./details.js").then((one) => one.reload());
    else if (source.closest("#dialog")) byId("dialog").close();
  }
  document.dispatchEvent(new Event("answered"));
  if (xhr.status < 400) return;
  if (isFromProxy(xhr)) return showOffline(source);
  showError(source, JSON.parse(xhr.responseText));
  if (xhr.status === 409 && source.dataset.source) reloadForm(source);
}

// A push may remove the form before the response comes, and htmx's later events with it.
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { elt, xhr } = detail;
  notePending(detail);
  // A search trails the typing, and so may start after Enter has been refused.
  const trails = elt.matches("[type=search], .stat-block-field");
  if (!trails) for (const slot of all(".alert[role]")) slot.replaceChildren();
  if (detail.requestConfig.verb === "post") byId("toast").replaceChildren();
  xhr.addEventListener("error", () => showOffline(elt));
  xhr.addEventListener("timeout", () => showOffline(elt));
  xhr.addEventListener("load", () => handleResponse(elt, xhr));
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const { verb, elt, parameters, headers } = detail;
  if (verb !== "post") return;
  if (elt.matches("[data-talk]")) parameters.token = requestKey(elt);
  // A prompt's token already makes its answer safe to repeat.
  else if (!parameters.token) headers["Idempotency-Key"] = requestKey(elt);
});

// A key lasts until the server itself has replied. htmx sends a queued request after this event.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (!isFromProxy(xhr)) requestKeys.delete(elt);
});

// htmx would queue a second request behind the first, however long that hangs.
document.addEventListener("htmx:confirm", (event) => {
  const { verb, elt } = event.detail;
  const first = pending.get(elt);
  if (!first || elt.matches("[hx-sync]")) return;
  if (Date.now() > first.overdueAt) first.xhr.abort();
  else if (verb === "post" && elt.matches(".htmx-request")) event.preventDefault();
});

// The second tap of a double tap would land on whatever replaced the first one's button.
on("click", "button[hx-post], form[hx-post] button:not([type=button])", (_button, event) => {
  const byKeyboard = event.detail === 0;
  if (byKeyboard) return;
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
});

on("click", "#toast", (shown) => shown.replaceChildren());
