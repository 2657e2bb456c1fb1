// The server writes dates in UTC, since only the browser knows its reader's time zone.

import { all } from "./dom.js";

function localise() {
  for (const time of all("time")) {
    const date = new Date(time.dateTime);
    time.textContent = date.toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "withTime" in time.dataset ? "short" : undefined,
    });
  }
}

document.addEventListener("pushed", localise);
localise();
