// A returning player's page fetches itself, and follows as soon as the GM has decided.

import { byId, parseHtml } from "./dom.js";

const PAUSE_MS = 1000;
const TIMEOUT_MS = 10000;

const word = byId("word")?.textContent;

async function poll() {
  try {
    const signal = AbortSignal.timeout?.(TIMEOUT_MS);
    const response = await fetch(location.href, { signal });
    // The reply that gave this browser its seat has led on to the table.
    if (response.redirected) return location.replace(response.url);
    const present = parseHtml(await response.text()).getElementById("word")?.textContent;
    if (response.status < 500 && present !== word) return location.reload();
  } catch (error) {
    // The next round makes up for one that the network lost.
    console.warn(error);
  }
  setTimeout(poll, PAUSE_MS);
}

if (word) setTimeout(poll, PAUSE_MS);
