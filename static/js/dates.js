// The server writes dates in UTC, since only the browser knows its reader's time zone.

import { all } from "./dom.js";

for (const time of all("time")) {
  const date = new Date(time.dateTime);
  time.textContent = date.toLocaleDateString(document.documentElement.lang, {
    dateStyle: "medium",
  });
}
