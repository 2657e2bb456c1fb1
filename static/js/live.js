// A live page: puts the regions that the server pushes in their places.

import { alertOfTurn } from "./alerts.js";
import { markLastResult, withMotion } from "./blows.js";
import { markBoard, showActiveSlot, showOwnFight } from "./board.js";
import { showTip } from "./coach.js";
import { all, byId, openInDialog, parseHtml } from "./dom.js";
import { fitBoard } from "./fit.js";
import { refresh } from "./forms.js";
import { clearOffline } from "./requests.js";
import { announceTalk, refreshTalkDialog } from "./talk.js";
import { TIMEOUT_MS, Watchdog } from "./watchdog.js";

const { seat, socketUrl, pollUrl } = document.body.dataset;
const area = document.querySelector(".board-area");
const spaceOfBoard = () => `${area.clientWidth} ${area.clientHeight}`;
let fittedTo;

/** Tells the server which regions the page holds, so that it sends only the others. */
function query() {
  const digests = all("[data-digest]").map((region) => region.dataset.digest);
  const viewer = seat === "screen" ? "screen" : `seat=${seat}`;
  return `?have=${digests.join(".")}&${viewer}`;
}

/** What the page adds to the server's HTML, again after each change of it. */
function arrange() {
  markBoard();
  showTip();
  document.dispatchEvent(new Event("pushed"));
  fittedTo = spaceOfBoard();
  fitBoard();
  showActiveSlot();
  showOwnFight();
}

function show(html) {
  const regions = [...parseHtml(html).children].filter((fresh) => byId(fresh.id));
  const has = (id) => regions.some((fresh) => fresh.id === id);
  const update = () => {
    for (const fresh of regions) refresh(byId(fresh.id), fresh);
    arrange();
  };
  if (has("version")) withMotion(update);
  else update();
  if (has("talk")) refreshTalkDialog();
  const following = document.querySelector("dialog[open] [data-follows]");
  if (following && has("table")) openInDialog(following.dataset.follows);
  alertOfTurn();
  announceTalk();
}

/** The board's space changes with the window, and with whatever opens beside it. */
function refit({ anyway = false } = {}) {
  if (!anyway && fittedTo === spaceOfBoard()) return;
  fittedTo = spaceOfBoard();
  fitBoard();
  markLastResult();
}

const watchdog = new Watchdog({
  openSocket: () => new WebSocket(location.origin.replace("http", "ws") + socketUrl + query()),
  fetchUpdate: () => fetch(pollUrl + query(), { signal: AbortSignal.timeout?.(TIMEOUT_MS) }),
  isHidden: () => document.hidden,
  reload: () => location.reload(),
  show,
  showState(state) {
    const status = byId("status");
    status.dataset.state = state;
    status.firstChild.textContent = status.dataset[state];
    if (state !== "stale") clearOffline();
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

// Another rule set's styles arrive after its board.
byId("styles").addEventListener("load", () => refit({ anyway: true }), true);
new ResizeObserver(() => refit()).observe(area);

arrange();
markLastResult();
alertOfTurn({ quietly: true });
announceTalk();
watchdog.start();
