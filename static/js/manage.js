// "Seats and links" has no socket, so it fetches itself to follow other tabs and joining players.

import { parseHtml } from "./dom.js";
import { refresh } from "./forms.js";

const PAUSE_MS = 2000;
const TIMEOUT_MS = 10000;

const main = document.querySelector("main");
let shown = main.outerHTML;

function show(page) {
  document.title = page.querySelector("title").textContent;
  const name = page.querySelector(".bar .title");
  refresh(document.querySelector(".bar .title"), name);
  const fresh = page.querySelector("main");
  // A refresh takes the marks off a refused field and off a form that is being sent.
  if (fresh.outerHTML === shown) return;
  shown = fresh.outerHTML;
  refresh(main, fresh);
}

// Not through htmx, whose every request clears the forms' messages and reports a lost network.
async function poll() {
  try {
    if (!document.hidden) {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(document.body.dataset.pollUrl, { signal });
      // The table is deleted. Asking on would count as guessing codes, and lock this address out.
      if (response.status === 404) return;
      if (response.ok) show(parseHtml(await response.text()));
    }
  } catch (error) {
    // The next round makes up for one that the network lost.
    console.warn(error);
  }
  setTimeout(poll, PAUSE_MS);
}

setTimeout(poll, PAUSE_MS);
