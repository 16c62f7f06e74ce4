/** A clock that moves only when told to. */
export class VirtualClock {
  time = Date.UTC(2030, 0, 1);
  timers = new Set();
  jumped = 0;

  now() {
    return this.time;
  }

  awake() {
    return this.time - this.jumped;
  }

  after(ms, callback) {
    return this.set({ at: this.time + Math.max(0, ms), callback });
  }

  at(time, callback) {
    return this.set({ at: time, callback, byWall: true });
  }

  set(timer) {
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  /** Moves the wall clock alone, as setting it does, or a sleep. */
  jump(ms) {
    this.time += ms;
    this.jumped += ms;
    for (const timer of this.timers) if (!timer.byWall) timer.at += ms;
  }

  /** Fires each timer at its own moment, and lets `settle` run after each. */
  async advance(ms, settle = async () => {}) {
    const end = this.time + ms;
    for (;;) {
      const [next] = [...this.timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
      if (!next) break;
      this.timers.delete(next);
      this.time = Math.max(this.time, next.at);
      next.callback();
      await settle();
    }
    this.time = end;
  }
}
