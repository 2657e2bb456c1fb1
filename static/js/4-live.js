// Keeps a live page current: by socket, with a watchdog, or by polling where sockets are blocked.

if (document.body.dataset.table) {
  const PING_MS = 4000;
  const PONG_MS = 2000;
  const PATIENCE_MS = 4500;
  const TICK_MS = 700;
  const SEAT_REVOKED = 4401;
  const { table, seat } = document.body.dataset;
  const status = byId("status");
  let socket, polling, socketTried = 0, heard = Date.now(), pinged = 0, frames = 0;

  const isOpen = () => socket?.readyState === WebSocket.OPEN;

  function query() {
    const have = all("[data-digest]").map((region) => region.dataset.digest);
    return `?have=${have.join(".")}${seat === "screen" ? "&screen" : `&seat=${seat}`}`;
  }

  function mark(state) {
    if (status.dataset.state === state) return;
    status.dataset.state = state;
    status.textContent = status.dataset[state];
  }

  function show(html, state) {
    heard = Date.now();
    mark(state);
    if (!html || html === "pong") return;
    frames++;
    for (const fresh of [...parsed(html).children]) {
      if (byId(fresh.id)) refresh(byId(fresh.id), fresh);
    }
    document.dispatchEvent(new Event("pushed"));
  }

  function drop() {
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = null;
  }

  // The socket says what the page holds. If a poll changes that meanwhile, it starts again.
  function connect() {
    drop();
    socketTried = Date.now();
    const framesThen = frames;
    const address = `${location.origin.replace("http", "ws")}/ws/tables/${table}${query()}`;
    socket = new WebSocket(address);
    socket.onopen = () => (frames === framesThen ? ping() : connect());
    socket.onmessage = ({ data }) => show(data, "live");
    socket.onclose = ({ code }) => {
      socket = null;
      if (code === SEAT_REVOKED) location.reload();
      else if (status.dataset.state === "live") mark("stale");
    };
  }

  function ping() {
    pinged = Date.now();
    socket.send("ping");
  }

  async function poll() {
    if (polling) return;
    polling = true;
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const reply = await fetch(`/t/${table}/live${query()}`, { signal });
      if (reply.status === 401 || reply.status === 404) return location.reload();
      if (!reply.ok) throw new Error(reply.statusText);
      const html = await reply.text();
      if (!isOpen()) show(html, "polling");
    } catch {
      if (!isOpen()) mark("stale");
    } finally {
      polling = false;
    }
  }

  function tick() {
    const now = Date.now();
    // A hidden tab's timers are slowed down, so silence counts only after an unanswered ping.
    if (isOpen() && pinged > heard && now - pinged > PONG_MS) {
      mark("stale");
      drop();
    }
    if (isOpen()) return heard >= pinged && now - heard >= PING_MS && ping();
    if (document.hidden) return;
    // Where polling works and sockets do not, there is no hurry to try another.
    const patience = status.dataset.state === "polling" ? 10 * TICK_MS : socket ? PATIENCE_MS : 0;
    if (now - socketTried > patience) connect();
    poll();
  }

  // A phone that slept may hold a socket that is dead without having closed.
  function wake() {
    if (document.hidden) return;
    if (isOpen() && Date.now() - heard < PING_MS + TICK_MS) return ping();
    mark("stale");
    connect();
    poll();
  }

  document.addEventListener("visibilitychange", wake);
  document.addEventListener("answered", () => (isOpen() ? heard >= pinged && ping() : poll()));
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  addEventListener("online", wake);
  addEventListener("offline", () => {
    mark("stale");
    drop();
  });
  setInterval(tick, TICK_MS);
  connect();
}
