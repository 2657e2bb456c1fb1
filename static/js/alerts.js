// Gets a player's attention when their turn comes, and keeps their screen on until then.

import { byId } from "./dom.js";
import { getPreference } from "./page.js";

const REMEMBERED_CALLS = 8;
let shownCall = "";
let recentCalls = [];
let sound;
let wakeLock;

export function alertOfTurn({ quietly = false } = {}) {
  const banner = document.querySelector("[data-call]");
  // The styles could ask this with :has(), but each push would then restyle the whole page.
  document.body.classList.toggle("asked", Boolean(banner?.dataset.call.startsWith("turn")));
  const plainTitle = `${byId("table").textContent} · Kampftisch`;
  document.title = banner ? `● ${banner.textContent} · ${plainTitle}` : plainTitle;
  if (!banner) {
    shownCall = "";
    byId("call").replaceChildren();
    return;
  }
  if (!noteCall(banner.dataset.call)) return;
  if (quietly) return;
  byId("call").textContent = banner.textContent;
  const isTurn = banner.dataset.call.startsWith("turn");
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

// Browsers allow a wake lock only over HTTPS and while visible.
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

for (const type of ["click", "change", "visibilitychange"]) {
  document.addEventListener(type, followPreferences);
}
followPreferences();
