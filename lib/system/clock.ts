export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** Calls back once after the delay. Returns the function that cancels it. */
  after(ms: number, callback: () => void): () => void;
}

/** Node fires a longer timeout at once. */
const LONGEST_TIMEOUT = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, callback) {
    let timer: NodeJS.Timeout;
    const wait = (left: number) => {
      const next = left > LONGEST_TIMEOUT ? () => wait(left - LONGEST_TIMEOUT) : callback;
      timer = setTimeout(next, Math.max(0, Math.min(left, LONGEST_TIMEOUT)));
    };
    wait(ms);
    return () => clearTimeout(timer);
  },
};

/** Resolves after the delay, or as soon as `signal` fires. */
export function pause(clock: Clock, ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      cancel();
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const cancel = clock.after(signal?.aborted ? 0 : ms, end);
    signal?.addEventListener("abort", end);
  });
}
