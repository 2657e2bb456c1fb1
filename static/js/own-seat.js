// In a browser with several seats at a table, addresses say which one they are for.

import { on, pageHeaders } from "./dom.js";

function withSeat(address) {
  const url = new URL(address);
  if (!url.searchParams.has("seat")) url.searchParams.set("seat", pageHeaders()["X-Seat"]);
  return url;
}

// Pushes bring new links, so each is completed only when it is about to be used.
for (const type of ["pointerdown", "click"]) {
  on(type, "a[href^='/t/']", (link) => {
    link.href = withSeat(link.href);
  });
}

// A reload has to show the same seat.
history.replaceState(null, "", withSeat(location.href));
addEventListener("htmx:afterOnLoad", () => history.replaceState(null, "", withSeat(location.href)));
