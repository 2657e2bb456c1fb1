// Table talk: points out what others have sent, and keeps the open dialog current.

import { byId, on, openInDialog, parseHtml } from "./dom.js";
import { refresh } from "./forms.js";
import { getPreference, setPreference } from "./page.js";

const NOTICE_MS = 8000;
const { table, seat } = document.body.dataset;
const readName = `read-${table}-${seat}`;
const button = byId("talk-button");
const notice = byId("talk-notice");
let read = getPreference(readName);
let announced;
let noticeTimer;
let fetches = 0;

const newestFromOthers = () => document.querySelector("#talk [data-reply]");
const openHistory = () => document.querySelector("dialog[open] #talk-history");

function isInView(line) {
  const { left, bottom } = line.getBoundingClientRect();
  return !document.hidden && line.contains(document.elementFromPoint(left + 4, bottom - 10));
}

function markRead() {
  read = newestFromOthers()?.id;
  setPreference(readName, read ?? null);
  button.classList.remove("unread");
  notice.replaceChildren();
}

function announceTalk() {
  if (openHistory()) return markRead();
  const line = newestFromOthers();
  if (!button || !line || line.id === read || line.id === announced) return;
  announced = line.id;
  button.classList.add("unread");
  if (isInView(line)) markRead();
  // A line that is in view is only read aloud.
  notice.className = line.id === read ? "sr-only" : "";
  notice.replaceChildren(...line.cloneNode(true).childNodes);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

async function refreshTalkDialog() {
  const history = openHistory();
  if (!history) return;
  const number = ++fetches;
  const response = await fetch(`${history.dataset.source}?seat=${seat}`).catch(() => null);
  if (!response?.ok) return;
  const fresh = parseHtml(await response.text()).getElementById(history.id);
  if (fresh && number === fetches) refresh(history, fresh);
}

on("click", "#talk-notice", () => {
  openInDialog(`${button.getAttribute("hx-get")}?to=${newestFromOthers()?.dataset.reply}`);
});

export function followTalk() {
  announceTalk();
  refreshTalkDialog();
}

// A message may have come while the dialog was on its way.
on("htmx:afterSettle", "#dialog-body", followTalk);

on("htmx:afterRequest", "[data-talk]", (source, { detail }) => {
  if (detail.xhr.status !== 201 || !source.matches("form")) return;
  const { text, roll, favourite } = source.elements;
  // What has been typed since is the start of the next message.
  for (const box of [text, roll]) {
    if (box.value === detail.requestConfig.parameters[box.name]) box.value = "";
  }
  favourite.checked = false;
});
