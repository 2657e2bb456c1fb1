// The browser's own notification that a turn has come. Chrome on Android shows one only through a
// service worker, so every browser gets it that way.

import { setPreference } from "./page.js";

const WORKER = new URL("notification-worker.js", import.meta.url);
const ICON = new URL("../icons/icon-512.png", import.meta.url);
const tag = document.body.dataset.table;
const box = document.querySelector("[data-preference=notify]");

/** The worker's registration, from when the switch is first on. */
let registered;
let lastTask = Promise.resolve();

/** Only the browser's permission lets the switch stay on. */
function followPermission() {
  box.checked &&= Notification.permission === "granted";
  setPreference("notify", box.checked);
  if (box.checked) registered ??= register();
}

async function askPermission() {
  const isDenied = box.checked && (await Notification.requestPermission()) !== "granted";
  box.setCustomValidity(isDenied ? box.dataset.denied : "");
  box.reportValidity();
  followPermission();
}

async function register() {
  const registration = await navigator.serviceWorker.register(WORKER);
  // Each version of the static files has an address, and so a worker, of its own.
  for (const other of await navigator.serviceWorker.getRegistrations()) {
    const isOurs = other.active?.scriptURL.endsWith("/notification-worker.js");
    if (isOurs && other.scope !== registration.scope) other.unregister();
  }
  // `serviceWorker.ready` would wait for ever, since the page lies outside the worker's scope.
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    await new Promise((changed) => worker.addEventListener("statechange", changed));
  }
  return registration;
}

/** One at a time: Chromium forgets a notification that it is asked for while putting it up. */
function withWorker(task) {
  if (!registered) return;
  lastTask = lastTask.then(async () => task(await registered)).catch(console.warn);
}

export function show(title, body) {
  if (!box?.checked || (document.hasFocus() && !document.hidden)) return;
  const options = { body, tag, renotify: true, icon: ICON, data: location.href };
  withWorker((registration) => registration.showNotification(title, options));
}

function withdraw() {
  withWorker(async (registration) => {
    for (const shown of await registration.getNotifications({ tag })) shown.close();
  });
}

// The shared screen has no turn, and no switch.
if (box) {
  box.addEventListener("change", askPermission);
  addEventListener("focus", withdraw);
  document.addEventListener("pushed", () => {
    if (!document.querySelector("[data-call^=turn]")) withdraw();
  });
  followPermission();
}
