// The GM selects one figure, and its details appear below those of whoever is up: for a save, or
// an action out of turn.

import { fetchDetails } from "./details.js";
import { byId } from "./dom.js";
import { refresh } from "./forms.js";

const peek = byId("peek");
let latestRequest = 0;

export async function showPeek(id, name) {
  if (!peek) return;
  const request = ++latestRequest;
  const isWanted = id && byId("focus").firstChild && !byId(`focus-${id}`);
  const address = document.body.dataset.figureUrl.replace("__id__", id);
  const fresh = isWanted ? await fetchDetails(address).catch(() => null) : null;
  if (request !== latestRequest) return;
  peek.hidden = !fresh?.querySelector("form");
  if (peek.hidden) return peek.replaceChildren();
  if (peek.lastChild?.dataset.details === address) return refresh(peek.lastChild, fresh);
  peek.replaceChildren(Object.assign(document.createElement("h2"), { textContent: name }), fresh);
  htmx.process(peek);
}
