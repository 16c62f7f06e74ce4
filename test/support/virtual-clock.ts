/** A clock that moves only when told to. */
export class VirtualClock {
  time = Date.UTC(2030, 0, 1);
  timers = new Set();

  now() {
    return this.time;
  }

  after(ms, callback) {
    const timer = { at: this.time + Math.max(0, ms), callback };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  /** Fires each timer at its own moment, and lets `settle` run after each. */
  async advance(ms, settle = async () => {}) {
    const end = this.time + ms;
    for (;;) {
      const [next] = [...this.timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
      if (!next) break;
      this.timers.delete(next);
      this.time = next.at;
      next.callback();
      await settle();
    }
    this.time = end;
  }
}
