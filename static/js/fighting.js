// A player's page without a socket asks whether a fight is running, and then calls them to it.

import { byId, pageHeaders } from "./dom.js";

const PAUSE_MS = 2000;
const TIMEOUT_MS = 10000;
const SEAT_OR_TABLE_GONE = [401, 403, 404];

const call = byId("fighting");

async function ask() {
  try {
    if (!document.hidden) {
      const signal = AbortSignal.timeout?.(TIMEOUT_MS);
      const response = await fetch(call.dataset.url, { headers: pageHeaders(), signal });
      // Asking on would count as guessing codes, and lock this address out.
      if (SEAT_OR_TABLE_GONE.includes(response.status)) return;
      if (response.ok) call.firstElementChild.hidden = !(await response.json());
    }
  } catch (error) {
    // The next round makes up for one that the network lost.
    console.warn(error);
  }
  setTimeout(ask, PAUSE_MS);
}

setTimeout(ask, PAUSE_MS);
