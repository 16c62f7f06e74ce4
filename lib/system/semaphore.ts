/** Lets a number of holders in at once, first come first served. The number is read each time, so it may change. */
export class Semaphore {
  busy = 0;
  private readonly waiting = new Set<() => void>();

  constructor(private readonly limit: () => number) {}

  isFull(): boolean {
    return this.waiting.size > 0 || this.busy >= this.limit();
  }

  /** Resolves with the function that gives the place back. Rejects if `signal` fires first. */
  acquire(signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = () => this.waiting.delete(enter) && reject(signal.reason);
      const enter = () => {
        signal.removeEventListener("abort", giveUp);
        resolve(() => {
          this.busy--;
          this.admit();
        });
      };
      signal.addEventListener("abort", giveUp);
      this.waiting.add(enter);
      this.admit();
    });
  }

  /** Call it when the limit has been raised. */
  admit(): void {
    for (const enter of this.waiting) {
      if (this.busy >= this.limit()) return;
      this.waiting.delete(enter);
      this.busy++;
      enter();
    }
  }
}
