// A live page: puts the regions that the server pushes in their places.

import { alertOfTurn } from "./alerts.js";
import { markOwnFigures } from "./board.js";
import { all, byId, parseHtml } from "./dom.js";
import { refresh } from "./forms.js";
import { announceTalk, refreshTalkDialog } from "./talk.js";
import { TIMEOUT_MS, Watchdog } from "./watchdog.js";

const { seat, socketUrl, pollUrl } = document.body.dataset;

/** Tells the server which regions the page holds, so that it sends only the others. */
function query() {
  const digests = all("[data-digest]").map((region) => region.dataset.digest);
  const viewer = seat === "screen" ? "screen" : `seat=${seat}`;
  return `?have=${digests.join(".")}&${viewer}`;
}

const watchdog = new Watchdog({
  openSocket: () => new WebSocket(location.origin.replace("http", "ws") + socketUrl + query()),
  fetchUpdate: () => fetch(pollUrl + query(), { signal: AbortSignal.timeout(TIMEOUT_MS) }),
  isHidden: () => document.hidden,
  reload: () => location.reload(),
  show(html) {
    for (const fresh of [...parseHtml(html).children]) {
      const region = byId(fresh.id);
      if (region) refresh(region, fresh);
      if (fresh.id === "talk") refreshTalkDialog();
    }
    markOwnFigures();
    alertOfTurn();
    announceTalk();
  },
  showState(state) {
    const status = byId("status");
    status.dataset.state = state;
    status.textContent = status.dataset[state];
  },
});

// Another tab may take another seat, and this page has to keep its own.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-Seat"] = seat;
});
document.addEventListener("answered", () => watchdog.expectUpdate());
document.addEventListener("visibilitychange", () => watchdog.wake());
addEventListener("online", () => watchdog.wake());
addEventListener("offline", () => watchdog.giveUpSocket());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) watchdog.wake();
});

markOwnFigures();
alertOfTurn({ quietly: true });
announceTalk();
watchdog.start();
