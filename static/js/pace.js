// How often a page asks for a forecast: soon after a change, for its first figures, and then ever
// more slowly, so that a busy server gets no busier.

const FIRST_PAUSE_MS = 120;
const LONGEST_PAUSE_MS = 1000;
const GROWTH = 1.4;

export class Pace {
  pause = FIRST_PAUSE_MS;

  restart() {
    this.pause = FIRST_PAUSE_MS;
  }

  next() {
    const { pause } = this;
    this.pause = Math.min(pause * GROWTH, LONGEST_PAUSE_MS);
    return pause;
  }
}
