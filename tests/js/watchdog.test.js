import assert from "node:assert/strict";
import { afterEach, beforeEach, test } from "node:test";
import FakeTimers from "@sinonjs/fake-timers";
import {
  PING_MS,
  PONG_MS,
  RETRY_WHILE_POLLING_MS,
  TICK_MS,
  TIMEOUT_MS,
  Watchdog,
} from "../../static/js/watchdog.js";

class FakeSocket {
  readyState = 0;
  count = 0;
  sent = [];

  send(message) {
    this.sent.push(message);
  }

  close() {
    this.readyState = 3;
  }

  opens() {
    this.readyState = 1;
    this.onopen?.();
  }

  brings(text) {
    this.onmessage?.({ data: `${++this.count} ${text}` });
  }

  losesAMessage() {
    this.count++;
  }

  closes(code = 1006) {
    this.readyState = 3;
    this.onclose?.({ code });
  }
}

class FakePage {
  sockets = [];
  shown = [];
  state = "connecting";
  hidden = false;
  polls = 0;
  reloads = 0;
  answerPoll = () => Promise.reject(new TypeError("offline"));

  get socket() {
    return this.sockets.at(-1);
  }

  openSocket() {
    this.sockets.push(new FakeSocket());
    return this.socket;
  }

  fetchUpdate() {
    this.polls++;
    return this.answerPoll();
  }

  show(html) {
    this.shown.push(html);
  }

  showState(state) {
    this.state = state;
  }

  isHidden() {
    return this.hidden;
  }

  reload() {
    this.reloads++;
  }
}

let clock;
let page;
let watchdog;

beforeEach(() => {
  clock = FakeTimers.install({ now: 1_000_000, toFake: ["Date", "setInterval"] });
  page = new FakePage();
  watchdog = new Watchdog(page);
  watchdog.start();
});

afterEach(() => clock.uninstall());

async function goLive() {
  page.socket.opens();
  await clock.tickAsync(10);
  page.socket.brings("pong");
  page.socket.sent = [];
}

function reply(html, status = 200) {
  return { status, ok: status === 200, text: async () => html };
}

test("the page counts as live only once the server has answered", () => {
  page.socket.opens();
  assert.deepEqual([page.state, page.socket.sent], ["connecting", ["ping"]]);
  page.socket.brings("pong");
  assert.deepEqual([page.state, page.shown], ["live", []]);
});

test("a push is shown, and an open socket needs no polling", async () => {
  await goLive();
  page.socket.brings("<div>");
  await clock.tickAsync(PING_MS - TICK_MS);
  assert.deepEqual([page.shown, page.polls, page.socket.sent], [["<div>"], 0, []]);
});

test("silence brings one ping, and its pong keeps the socket", async () => {
  await goLive();
  await clock.tickAsync(PING_MS + 2 * TICK_MS);
  assert.deepEqual(page.socket.sent, ["ping"]);
  page.socket.brings("pong");
  await clock.tickAsync(PONG_MS + TICK_MS);
  assert.deepEqual([page.state, page.sockets.length], ["live", 1]);
});

test("without a pong the page is stale, and the dead socket is replaced", async () => {
  await goLive();
  const dead = page.socket;
  await clock.tickAsync(PING_MS + PONG_MS + 2 * TICK_MS);
  assert.deepEqual([page.state, page.sockets.length, dead.readyState], ["stale", 2, 3]);
  dead.brings("<div>late</div>");
  assert.deepEqual(page.shown, []);
});

test("a closed socket is opened again at the next tick", async () => {
  await goLive();
  page.socket.closes();
  assert.equal(page.state, "stale");
  await clock.tickAsync(TICK_MS);
  await goLive();
  assert.deepEqual([page.state, page.sockets.length], ["live", 2]);
});

test("a socket that never opens is given up", async () => {
  await clock.tickAsync(TIMEOUT_MS - TICK_MS);
  assert.equal(page.sockets.length, 1);
  await clock.tickAsync(2 * TICK_MS);
  assert.equal(page.sockets.length, 2);
});

test("where sockets are blocked the page polls, and tries another only now and then", async () => {
  page.answerPoll = async () => reply("<div>");
  await clock.tickAsync(TICK_MS);
  page.socket.closes();
  assert.deepEqual([page.state, page.shown], ["polling", ["<div>"]]);
  await clock.tickAsync(RETRY_WHILE_POLLING_MS - 2 * TICK_MS);
  assert.equal(page.sockets.length, 1);
  await clock.tickAsync(3 * TICK_MS);
  assert.equal(page.sockets.length, 2);
});

test("a slow poll is not doubled, and cannot overwrite what a socket has brought", async () => {
  let finishPoll;
  page.answerPoll = () =>
    new Promise((resolve) => {
      finishPoll = resolve;
    });
  await clock.tickAsync(3 * TICK_MS);
  await goLive();
  page.socket.brings("new");
  finishPoll(reply("old"));
  await clock.tickAsync(1);
  assert.deepEqual([page.polls, page.shown, page.state], [1, ["new"], "live"]);
});

test("a socket is replaced if a poll changed the page while it was opening", async () => {
  page.answerPoll = async () => reply("<div>");
  await clock.tickAsync(TICK_MS);
  const outdated = page.socket;
  outdated.opens();
  assert.deepEqual([page.sockets.length, outdated.readyState], [2, 3]);
});

test("a proxy's error page is never shown", async () => {
  page.answerPoll = async () => reply("Bad gateway", 502);
  await clock.tickAsync(TICK_MS);
  assert.deepEqual([page.state, page.shown, page.reloads], ["stale", [], 0]);
});

test("a revoked seat reloads the page", async () => {
  await goLive();
  page.socket.closes(4401);
  assert.equal(page.reloads, 1);
});

for (const status of [401, 404]) {
  test(`a poll that gets ${status} reloads the page`, async () => {
    page.answerPoll = async () => reply("", status);
    await clock.tickAsync(TICK_MS);
    assert.equal(page.reloads, 1);
  });
}

test("a hidden tab without a socket rests until it is looked at", async () => {
  await goLive();
  page.hidden = true;
  page.socket.closes();
  await clock.tickAsync(60_000);
  assert.deepEqual([page.polls, page.sockets.length], [0, 1]);
  page.hidden = false;
  watchdog.wake();
  assert.deepEqual([page.polls, page.sockets.length], [1, 2]);
});

test("a phone that slept distrusts its socket at once", async () => {
  await goLive();
  clock.setSystemTime(Date.now() + 60_000);
  watchdog.wake();
  assert.deepEqual([page.state, page.sockets.length, page.polls], ["stale", 2, 1]);
});

test("a short look at another tab only pings", async () => {
  await goLive();
  watchdog.wake();
  assert.deepEqual([page.state, page.sockets.length, page.socket.sent], ["live", 1, ["ping"]]);
});

test("after an answer, a dead socket is found out without waiting for silence", async () => {
  await goLive();
  await clock.tickAsync(1);
  watchdog.expectUpdate();
  await clock.tickAsync(PONG_MS + TICK_MS);
  assert.equal(page.state, "stale");
});

for (const next of ["<p>builds on the lost one</p>", "pong"]) {
  test(`after a lost message, "${next}" brings a new socket and is not shown`, async () => {
    await goLive();
    const first = page.socket;
    first.losesAMessage();
    first.brings(next);
    assert.deepEqual([page.shown, first.readyState, page.sockets.length], [[], 3, 2]);
    page.socket.opens();
    page.socket.brings("<p>whole</p>");
    assert.deepEqual(page.shown, ["<p>whole</p>"]);
  });
}

test("a slow poll is dropped if a socket has come and gone with something newer", async () => {
  let finishPoll;
  page.answerPoll = () => new Promise((resolve) => (finishPoll = resolve));
  await clock.tickAsync(TICK_MS);
  await goLive();
  page.socket.brings("<p>newer</p>");
  page.socket.closes();
  finishPoll(reply("<p>older</p>"));
  await clock.tickAsync(1);
  assert.deepEqual(page.shown, ["<p>newer</p>"]);
});
