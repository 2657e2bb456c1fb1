// This browser's settings. Safari empties localStorage after seven days without a visit, so the
// server keeps a copy in a cookie.

import { pageHeaders } from "./dom.js";

const TABLE_CODE = /[A-Z]{8}/;
const { preferencesUrl, table } = document.body.dataset;
const copy = readCopy();
let sendTimer;

function readCopy() {
  const cookie = document.cookie.match(/(?:^|; )preferences=([^;]*)/)?.[1];
  try {
    return { ...JSON.parse(decodeURIComponent(cookie)) };
  } catch {
    return {};
  }
}

function sendCopy() {
  // A cookie is small, so what is noted of other tables is left out.
  for (const name of Object.keys(copy)) {
    if (TABLE_CODE.test(table) && TABLE_CODE.test(name) && !name.includes(table)) delete copy[name];
  }
  const body = new URLSearchParams({ preferences: JSON.stringify(copy) });
  const request = { method: "POST", headers: pageHeaders(), body, keepalive: true };
  // The next page notices what the copy lacks, and sends it again.
  fetch(preferencesUrl, request).catch(console.warn);
}

function keepCopy(name, value) {
  if (JSON.stringify(copy[name]) === JSON.stringify(value)) return;
  copy[name] = value;
  clearTimeout(sendTimer);
  sendTimer = setTimeout(sendCopy);
}

// A private window may refuse storage, and then has only the copy.
export function getPreference(name, fallback = false) {
  try {
    const stored = localStorage.getItem(name);
    if (stored !== null) keepCopy(name, JSON.parse(stored));
  } catch {}
  return copy[name] ?? fallback;
}

export function setPreference(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {}
  keepCopy(name, value);
}
