// "Seats and links" has no socket, so it fetches itself to follow other tabs and joining players.

import { byId, on, openInDialog, parseHtml } from "./dom.js";
import { refresh } from "./forms.js";

const PAUSE_MS = 2000;
const TIMEOUT_MS = 10000;
// With these, the server's notice takes the page's place.
const SEAT_OR_TABLE_GONE = [401, 403, 404];

const main = document.querySelector("main");
const invitation = () => main.querySelector("[data-invitation]")?.dataset.invitation;
let shown = main.outerHTML;
let timer;
let fetches = 0;

function show(page) {
  document.title = page.querySelector("title").textContent;
  const name = page.querySelector(".bar .title");
  refresh(document.querySelector(".bar .title"), name);
  const fresh = page.querySelector("main");
  // A refresh takes the marks off a refused field and off a form that is being sent.
  if (fresh.outerHTML === shown) return;
  shown = fresh.outerHTML;
  const before = invitation();
  refresh(main, fresh);
  const following = document.querySelector("dialog[open] [data-follows]");
  if (!following || invitation() === before) return;
  if (invitation()) openInDialog(following.dataset.follows);
  else byId("dialog").close();
}

// Not through htmx, whose every request clears the forms' messages and reports a lost network.
async function poll() {
  clearTimeout(timer);
  const number = ++fetches;
  try {
    if (!document.hidden) {
      const signal = AbortSignal.timeout?.(TIMEOUT_MS);
      const response = await fetch(document.body.dataset.pollUrl, { signal });
      const page = parseHtml(await response.text());
      if (number !== fetches) return;
      if (response.ok || SEAT_OR_TABLE_GONE.includes(response.status)) show(page);
      // The table is deleted. Asking on would count as guessing codes, and lock this address out.
      if (response.status === 404) return;
    }
  } catch (error) {
    // The next round makes up for one that the network lost.
    console.warn(error);
  }
  if (number === fetches) timer = setTimeout(poll, PAUSE_MS);
}

// A new link changes the page behind its dialog.
on("htmx:afterSwap", "#dialog-body", poll);
timer = setTimeout(poll, PAUSE_MS);
