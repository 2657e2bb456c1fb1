// A roll or a count leaves a figure's dialog open, which then has to show what came of it.

import { pageHeaders, parseHtml } from "./dom.js";
import { refresh } from "./forms.js";

export async function reload() {
  const details = document.querySelector("[data-details]");
  const response = await fetch(details.dataset.details, { headers: pageHeaders() });
  const fresh = parseHtml(await response.text()).querySelector("[data-details]");
  if (fresh) refresh(details, fresh);
}
