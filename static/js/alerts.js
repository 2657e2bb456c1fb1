// Gets a player's attention when their turn comes, and keeps their screen on until then.

import { all, byId, on } from "./dom.js";
import { getPreference } from "./page.js";

const REMEMBERED_CALLS = 8;
// An iPhone cannot vibrate. Notifications need HTTPS, and there the app on the home screen too.
// A wake lock needs HTTPS as well.
const works = {
  awake: "wakeLock" in navigator,
  vibration: "vibrate" in navigator,
  notify: "serviceWorker" in navigator && "Notification" in window,
};
let shownCall = "";
let recentCalls = [];
/** A promise of the module, since a turn may come before it does. */
let notifications;
let sound;
let wakeLock;

export function alertOfTurn({ quietly = false } = {}) {
  const banner = document.querySelector("[data-call]");
  const isTurn = Boolean(banner?.dataset.call.startsWith("turn"));
  // The styles could ask this with :has(), but each push would then restyle the whole page.
  document.body.classList.toggle("asked", isTurn);
  const plainTitle = `${byId("table").textContent} · Kampftisch`;
  document.title = banner ? `● ${banner.textContent} · ${plainTitle}` : plainTitle;
  if (!banner) {
    shownCall = "";
    byId("call").replaceChildren();
    return;
  }
  const words = banner.textContent;
  // Whoever looks elsewhere has to hear of a question that comes again, too.
  if (isTurn && !quietly && banner.dataset.call !== shownCall) {
    notifications?.then(({ show }) => show(words, plainTitle));
  }
  if (!noteCall(banner.dataset.call) || quietly) return;
  byId("call").textContent = words;
  if (getPreference("sound")) sound?.chime(isTurn ? [660, 880] : [520]);
  if (getPreference("vibration")) navigator.vibrate?.(isTurn ? [120, 80, 120] : 60);
}

/** Says whether the call is news. A roll that follows at once is none, and nor is an undo. */
function noteCall(call) {
  const question = call + byId("panel").querySelector(".required")?.dataset.kind;
  const isNews = call !== shownCall && !recentCalls.includes(question);
  shownCall = call;
  const others = recentCalls.filter((earlier) => earlier !== question);
  recentCalls = [...others, question].slice(-REMEMBERED_CALLS);
  return isNews;
}

// Browsers allow a wake lock only while visible.
async function followPreferences() {
  if (getPreference("sound")) {
    // Once it is loaded, it has to be woken within the tap itself.
    sound ??= await import("./chime.js");
    sound.wake();
  }
  if (!getPreference("awake", true) || document.hidden) {
    wakeLock?.release();
  } else if (!wakeLock || wakeLock.released) {
    wakeLock = await navigator.wakeLock?.request().catch(() => null);
  }
}

function loadNotifications() {
  if (works.notify) notifications = import("./notifications.js");
}

for (const box of all("[data-preference]")) {
  box.parentNode.hidden = works[box.dataset.preference] === false;
}
for (const note of all("[data-iphone]")) note.hidden = !navigator.userAgent.includes("iPhone");
// It has to be there before its switch is tapped, to ask for permission within that tap.
on("click", ".menu", loadNotifications);
if (getPreference("notify")) loadNotifications();

for (const type of ["click", "change", "visibilitychange"]) {
  document.addEventListener(type, followPreferences);
}
followPreferences();
