// A page without a socket fetches itself, to follow its own forms, other tabs and the players.
// Each of its `data-region`s, or else all of it, is brought up to date in place.

import { all, byId, on, openInDialog, pageHeaders, parseHtml } from "./dom.js";
import { refresh } from "./forms.js";
import { Pace } from "./pace.js";

const PAUSE_MS = 2000;
const TIMEOUT_MS = 10000;
// With these, the server's notice takes the page's place.
const SEAT_OR_TABLE_GONE = [401, 403, 404];

const main = document.querySelector("main");
const invitation = () => main.querySelector("[data-invitation]")?.dataset.invitation;
const isPending = () => main.querySelector("[data-pending]");

function regionsOf(page) {
  const regions = all("[data-region]", page);
  return regions.length ? regions : [page];
}

/** What the server last sent for each region. The page's scripts may have added to it since. */
const sent = new WeakMap(regionsOf(main).map((region) => [region, region.outerHTML]));
const pace = new Pace();
let timer;
let fetches = 0;

function showRegions(fresh) {
  for (const region of regionsOf(fresh)) {
    const own = region === fresh ? main : byId(region.id);
    const html = region.outerHTML;
    // A refresh takes the marks off a refused field and off a form that is being sent.
    if (sent.get(own) === html) continue;
    sent.set(own, html);
    refresh(own, region);
  }
  if (fresh.dataset.version) main.dataset.version = fresh.dataset.version;
}

function show(page) {
  document.title = page.querySelector("title").textContent;
  for (const part of [".bar .title", ".bar .invite"]) {
    const fresh = page.querySelector(part);
    if (fresh) refresh(document.querySelector(part), fresh);
  }
  const before = invitation();
  showRegions(page.querySelector("main"));
  document.dispatchEvent(new Event("pushed"));

  const following = document.querySelector("dialog[open] [data-follows]");
  if (!following || invitation() === before) return;
  if (invitation()) openInDialog(following.dataset.follows);
  else byId("dialog").close();
}

// Not through htmx, whose every request clears the forms' messages and reports a lost network.
async function poll() {
  clearTimeout(timer);
  const number = ++fetches;
  try {
    if (!document.hidden) {
      const address = location.href;
      const headers = pageHeaders();
      if (main.dataset.version && !isPending()) headers["X-Version"] = main.dataset.version;
      const response = await fetch(address, { headers, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
      const html = await response.text();
      if (number !== fetches) return;
      if (response.redirected) return location.replace(response.url);
      const isNews = response.status === 200 || SEAT_OR_TABLE_GONE.includes(response.status);
      // Meanwhile, a search may have changed the address, or a drag may have begun.
      const isWanted = address === location.href && !main.querySelector(".dragged");
      if (isNews && isWanted) show(parseHtml(html));
      // The table is deleted. Asking on would count as guessing codes, and lock this address out.
      if (response.status === 404) return;
    }
  } catch (error) {
    // The next round makes up for one that the network lost.
    console.warn(error);
  }
  if (number === fetches) wait();
}

function wait() {
  timer = setTimeout(poll, isPending() ? pace.next() : PAUSE_MS);
}

function pollAfterChange() {
  pace.restart();
  poll();
}

on("click", "a[data-in-place]", (link, event) => {
  event.preventDefault();
  history.replaceState(null, "", link.href);
  // The table is the same, but the page is to be another.
  delete main.dataset.version;
  pollAfterChange();
});

document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
  const leaves = xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh");
  if (requestConfig.verb === "post" && !leaves) pollAfterChange();
});
document.addEventListener("visibilitychange", poll);
// Going back shows the page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && poll());
// A form that is answered with another dialog has left the page before htmx reports on it.
on("htmx:afterSwap", "#dialog-body", poll);
wait();
