// Tells the GM when the players' address is no longer the one that they were invited to.

import { on } from "./dom.js";
import { getPreference, setPreference } from "./page.js";

const { table, tableCode } = document.body.dataset;
const KNOWN_ADDRESS = `address-${table ?? tableCode}`;

function showNotice({ isKnown = false } = {}) {
  const notice = document.querySelector("[data-address]");
  if (!notice) return;
  const { address, hasPlayers } = notice.dataset;
  const known = getPreference(KNOWN_ADDRESS, "");
  notice.hidden = isKnown || hasPlayers === "false" || !known || known === address;
  if (notice.hidden && known !== address) setPreference(KNOWN_ADDRESS, address);
}

document.addEventListener("pushed", () => showNotice());
on("htmx:afterRequest", "[hx-get$='/invitation']", () => showNotice({ isKnown: true }));
showNotice();
