// Gets a player's attention when their turn comes, and keeps their screen on until then.

import { byId } from "./dom.js";
import { getPreference } from "./page.js";

const REMEMBERED_CALLS = 8;
let shownCall = "";
let recentCalls = [];
let audio;
let wakeLock;

export function alertOfTurn({ quietly = false } = {}) {
  const banner = document.querySelector("[data-call]");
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
  if (getPreference("sound")) chime(isTurn ? [660, 880] : [520]);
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

function chime(frequencies) {
  if (!audio) return;
  frequencies.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, start + 0.05, 0.08);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

// Browsers allow sound only after a tap, and a wake lock only over HTTPS and while visible.
async function followPreferences() {
  if (getPreference("sound")) {
    audio ??= new AudioContext();
    audio.resume();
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
