// A figure's details outside the regions: in its dialog, or beside the GM's board. No push
// reaches them, so they are fetched.

import { all, pageHeaders, parseHtml } from "./dom.js";
import { refresh } from "./forms.js";

/** Null if the figure has none, or is gone. `address` is that of its dialog. */
export async function fetchDetails(address) {
  const response = await fetch(address, { headers: pageHeaders() });
  return parseHtml(await response.text()).querySelector("[data-details]");
}

/** A roll or a count leaves the dialog open, which then has to show what came of it. */
export async function reload() {
  for (const details of all("dialog[open] [data-details]")) {
    const fresh = await fetchDetails(details.dataset.details);
    if (fresh) refresh(details, fresh);
  }
}
