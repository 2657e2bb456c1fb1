// Keeps a connection to the server: a socket that is pinged, or polling while none is open.
// htmx's own extension cannot tell a dead socket from a quiet one.
// It knows nothing of the page, so tests can run it with stand-ins.

export const TICK_MS = 700;
export const PING_MS = 4000;
export const PONG_MS = 2000;
export const TIMEOUT_MS = 4500;
export const RETRY_WHILE_POLLING_MS = 7000;
const OPEN = 1;
const SEAT_REVOKED = 4401;

export class Watchdog {
  /** "connecting", "live", "polling" or "stale". */
  state = "connecting";
  #page;
  #socket = null;
  #isPolling = false;
  #updates = 0;
  #connectedAt = 0;
  #pingedAt = 0;
  #heardAt = Date.now();

  /** `page` has openSocket(), fetchUpdate(), show(html), showState(state), isHidden(), reload(). */
  constructor(page) {
    this.#page = page;
  }

  start() {
    setInterval(() => this.#tick(), TICK_MS);
    this.#connect();
  }

  /** A phone that slept may hold a socket that is dead without having closed. */
  wake() {
    if (this.#page.isHidden()) return;
    if (this.#isOpen() && Date.now() - this.#heardAt < PING_MS + TICK_MS) return this.#ping();
    this.#setState("stale");
    this.#connect();
    this.#poll();
  }

  /** After an answer, a push is due. This finds out soon if none can arrive. */
  expectUpdate() {
    if (!this.#isOpen()) this.#poll();
    else if (!this.#awaitsPong()) this.#ping();
  }

  giveUpSocket() {
    this.#setState("stale");
    this.#closeSocket();
  }

  #tick() {
    const now = Date.now();
    // A hidden tab's timers are slowed down, so silence counts only after an unanswered ping.
    if (this.#isOpen() && this.#awaitsPong() && now - this.#pingedAt > PONG_MS) this.giveUpSocket();
    if (this.#isOpen()) {
      if (!this.#awaitsPong() && now - this.#heardAt >= PING_MS) this.#ping();
    } else if (!this.#page.isHidden()) {
      if (now - this.#connectedAt > this.#retryDelay()) this.#connect();
      this.#poll();
    }
  }

  #retryDelay() {
    // Where polling works and sockets do not, there is no hurry to try another.
    if (this.state === "polling") return RETRY_WHILE_POLLING_MS;
    return this.#socket ? TIMEOUT_MS : 0;
  }

  #connect() {
    this.#closeSocket();
    this.#connectedAt = Date.now();
    const updatesBefore = this.#updates;
    this.#socket = this.#page.openSocket();
    this.#socket.onopen = () => {
      // The address told the server what the page holds. A poll may have changed that since.
      if (this.#updates === updatesBefore) this.#ping();
      else this.#connect();
    };
    let count = 0;
    this.#socket.onmessage = ({ data }) => {
      // Each message builds on all before it. After a gap, a new socket brings whole regions.
      const number = `${++count} `;
      if (data.startsWith(number)) this.#receive(data.slice(number.length), "live");
      else this.#connect();
    };
    this.#socket.onclose = ({ code }) => {
      this.#socket = null;
      if (code === SEAT_REVOKED) this.#page.reload();
      else if (this.state === "live") this.#setState("stale");
    };
  }

  #closeSocket() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  async #poll() {
    if (this.#isPolling) return;
    this.#isPolling = true;
    const updatesBefore = this.#updates;
    try {
      const response = await this.#page.fetchUpdate();
      if (response.status === 401 || response.status === 404) return this.#page.reload();
      if (!response.ok) throw new Error(response.statusText);
      const html = await response.text();
      // A socket that has opened meanwhile may have brought something newer.
      if (!this.#isOpen() && this.#updates === updatesBefore) this.#receive(html, "polling");
    } catch {
      if (!this.#isOpen()) this.#setState("stale");
    } finally {
      this.#isPolling = false;
    }
  }

  #receive(html, state) {
    this.#heardAt = Date.now();
    this.#setState(state);
    if (!html || html === "pong") return;
    this.#updates++;
    this.#page.show(html);
  }

  #ping() {
    this.#pingedAt = Date.now();
    this.#socket.send("ping");
  }

  #setState(state) {
    if (state === this.state) return;
    this.state = state;
    this.#page.showState(state);
  }

  #isOpen() {
    return this.#socket?.readyState === OPEN;
  }

  #awaitsPong() {
    return this.#pingedAt > this.#heardAt;
  }
}
