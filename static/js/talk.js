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

/** A whisper that comes while the form is blank is answered in a whisper too. */
function proposeReply() {
  const line = newestFromOthers();
  if (!openHistory() || !line?.dataset.reply || line.id === read) return;
  const { text, roll, picture, to } = byId("talk-form").elements;
  if (text.value || roll.value || picture.value || to.value) return;
  // Its sender may have joined since the dialog was opened.
  if (![...to.options].some((option) => option.value === line.dataset.reply)) {
    to.add(new Option("", line.dataset.reply));
  }
  to.value = line.dataset.reply;
}

async function refreshTalkDialog() {
  const history = openHistory();
  if (!history) return;
  const number = ++fetches;
  const { to } = byId("talk-form").elements;
  const picked = to.value;
  const query = new URLSearchParams({ seat, to: picked });
  const response = await fetch(`${history.dataset.source}?${query}`).catch(() => null);
  if (!response?.ok) return;
  const fresh = parseHtml(await response.text());
  if (number !== fetches || !history.isConnected) return;
  refresh(history, fresh.getElementById(history.id));
  if (to.value !== picked) return;
  for (const id of ["talk-to", "talk-gone"]) refresh(byId(id), fresh.getElementById(id));
  to.value = picked;
}

on("click", "#talk-notice", () => {
  openInDialog(`${button.getAttribute("hx-get")}?to=${newestFromOthers()?.dataset.reply ?? ""}`);
});

on("change", "#talk-to", () => byId("talk-gone").replaceChildren());

export function followTalk() {
  proposeReply();
  announceTalk();
  refreshTalkDialog();
}

// A message may have come while the dialog was on its way.
on("htmx:afterSettle", "#dialog-body", () => {
  announceTalk();
  refreshTalkDialog();
});

on("htmx:afterRequest", "[data-talk]", (source, { detail }) => {
  if (detail.xhr.status !== 201 || !source.matches("form")) return;
  const { text, roll, favourite } = source.elements;
  // What has been typed since is the start of the next message.
  for (const box of [text, roll]) {
    if (box.value === detail.requestConfig.parameters[box.name]) box.value = "";
  }
  favourite.checked = false;
});
