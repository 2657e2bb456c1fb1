// At the table: tapping figures, calling the player, keeping the screen on, and the GM's keys.

if (document.body.dataset.table) {
  const { table, seat } = document.body.dataset;
  const plainTitle = document.title;
  let showing, called = [], audio;

  document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-Seat"] = seat));

  on("click", "main [data-figure]", (tapped) => {
    // The shared screen may run on the GM's browser, whose inspector holds secrets.
    if (seat === "screen") return;
    const id = CSS.escape(tapped.dataset.figure);
    const inPanel = (selector) => tapped.closest(".board") && byId("panel")?.querySelector(selector);
    const pair = inPanel(`[data-field="${id}"] > .pair`);
    const choice = inPanel(`${inPanel(".pair") ? ".pair[open]" : ""} [data-picks="${id}"]:enabled`);
    if (pair) {
      for (const other of all(".pair", byId("panel"))) other.open = other === pair;
      pair.scrollIntoView({ block: "nearest" });
    } else if (choice) {
      unfold(choice);
      choice.click();
      choice.scrollIntoView({ block: "nearest" });
      choice.closest(".pair")?.removeAttribute("open");
    } else {
      htmx.ajax("GET", `/t/${table}/figures/${id}`, { target: "#dialog-body", swap: "innerHTML" });
    }
  });

  function markMine() {
    for (const { dataset: { figure } } of all("#mine [data-figure]")) {
      const parts = all(`.board [data-figure="${figure}"], .board [data-figures~="${figure}"]`);
      for (const part of parts) part.toggleAttribute("data-mine", true);
    }
  }

  function chime(notes) {
    if (!audio) return;
    notes.forEach((frequency, index) => {
      const start = audio.currentTime + index * 0.14;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0.2 });
      volume.gain.setTargetAtTime(0, start + 0.05, 0.08);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.5);
    });
  }

  // Once for each turn: not again for a roll that follows at once, an undo or a reload.
  function call(quietly) {
    const banner = document.querySelector("[data-call]");
    const now = banner?.dataset.call ?? "";
    document.title = banner ? `● ${banner.textContent} · ${plainTitle}` : plainTitle;
    const question = now + byId("panel")?.querySelector(".required")?.dataset.kind;
    const isNews = now && now !== showing && !called.includes(question);
    showing = now;
    if (now) called = [...called.filter((one) => one !== question), question].slice(-8);
    if (!banner) byId("call").replaceChildren();
    if (isNews) document.querySelector(".board [data-figures][data-mine]")?.scrollIntoView({ block: "nearest" });
    if (!isNews || quietly) return;
    byId("call").textContent = banner.textContent;
    const isTurn = now.startsWith("turn");
    if (preferences.get("sound")) chime(isTurn ? [660, 880] : [520]);
    if (preferences.get("vibration")) navigator.vibrate?.(isTurn ? [120, 80, 120] : 60);
  }

  // Browsers allow sound only after a tap, and a wake lock only over HTTPS and while visible.
  let wakeLock;
  async function followPreferences() {
    if (preferences.get("sound")) (audio ??= new AudioContext()).resume();
    const wanted = preferences.get("awake", true) && !document.hidden;
    if (!wanted) return wakeLock?.release();
    if (!wakeLock || wakeLock.released) wakeLock = await navigator.wakeLock?.request().catch(() => null);
  }

  document.addEventListener("keydown", (event) => {
    if (seat !== "gm" || !preferences.get("keys", true) || byId("dialog").open || event.repeat) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) return;
    const accepts = event.key === "n" || (event.key === "Enter" && event.target === document.body);
    const selector = accepts ? "#panel .act" : `[data-key="${CSS.escape(event.key)}"]`;
    const button = document.querySelector(selector);
    if (button) {
      event.preventDefault();
      button.click();
    }
  });

  document.addEventListener("pushed", () => {
    markMine();
    call(false);
  });
  for (const type of ["click", "change", "visibilitychange"]) {
    document.addEventListener(type, followPreferences);
  }
  markMine();
  call(true);
  followPreferences();
}
