// htmx's requests: nothing is sent twice, and a refusal is shown where it belongs.

import { all, byId, on, pageHeaders, parseHtml, unfold } from "./dom.js";
import { refresh } from "./forms.js";

const DOUBLE_TAP_MS = 350;
const TOAST_MS = 8000;

let toastTimer;
let talkToken = Math.random();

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

/** What a lost connection has left on the page is no longer true once it is back. */
export function clearOffline() {
  for (const slot of all("[role=alert]")) {
    if (slot.textContent === document.body.dataset.offline) slot.replaceChildren();
  }
}

/** No push reaches a dialog. When its form is out of date, it is fetched again. */
async function reloadForm(form) {
  const response = await fetch(form.dataset.source, { headers: pageHeaders() });
  if (response.ok) refresh(form, parseHtml(await response.text()).firstElementChild);
}

function handleResponse(source, xhr) {
  if (xhr.status === 204) {
    document.dispatchEvent(new CustomEvent("accepted", { detail: source }));
    if (source.dataset.done) source.querySelector("button").textContent = source.dataset.done;
    else if (source.closest("[data-details]")) import("./details.js").then((one) => one.reload());
    else if (source.closest("#dialog")) byId("dialog").close();
  }
  if (xhr.status === 201) talkToken = Math.random();
  document.dispatchEvent(new Event("answered"));
  if (xhr.status < 400) return;
  // Our own errors are JSON, so this one is a proxy's.
  if (!xhr.getResponseHeader("Content-Type")?.includes("json")) return showOffline(source);
  showError(source, JSON.parse(xhr.responseText));
  if (xhr.status === 409 && source.dataset.source) reloadForm(source);
}

// A push may remove the form before the response comes, and htmx's later events with it.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  for (const slot of all(".alert[role]")) slot.replaceChildren();
  xhr.addEventListener("error", () => showOffline(elt));
  xhr.addEventListener("timeout", () => showOffline(elt));
  xhr.addEventListener("load", () => handleResponse(elt, xhr));
});

// The token lasts until the server has confirmed a message, so that a retry rolls no second time.
on("htmx:configRequest", "[data-talk]", (_source, { detail }) => {
  detail.parameters.token = talkToken;
});

// htmx would queue a second request behind the first.
document.addEventListener("htmx:confirm", (event) => {
  const { verb, elt } = event.detail;
  if (verb === "post" && elt.matches(".htmx-request:not([hx-sync])")) event.preventDefault();
});

// The second tap of a double tap would land on whatever replaced the first one's button.
on("click", "button[hx-post], form[hx-post] button:not([type=button])", (_button, event) => {
  const byKeyboard = event.detail === 0;
  if (byKeyboard) return;
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), DOUBLE_TAP_MS);
});

on("click", "#toast", (shown) => shown.replaceChildren());
