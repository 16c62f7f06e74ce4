import { setMaxListeners } from "node:events";

export interface Clock {
  /** The wall clock, in milliseconds since 1970. It can be set, so it is for dates and not for measuring. */
  now(): number;
  /** Milliseconds from no particular moment. It never jumps, and stands still while the machine sleeps. */
  awake(): number;
  /** Calls back once after so much awake time. Returns the function that cancels it. */
  after(ms: number, callback: () => void): () => void;
  /** Calls back once the wall clock reaches the time, even by a jump. Returns the function that cancels it. */
  at(time: number, callback: () => void): () => void;
}

/** Node fires a longer timeout at once. */
const LONGEST_TIMEOUT = 2 ** 31 - 1;
/** Nothing announces that the wall clock has jumped, so whoever waits for it looks this often. */
export const LOOK_AGAIN_MS = 5000;
const PULSE_MS = 1000;
export const ASLEEP_MS = 3 * PULSE_MS;

export const systemClock: Clock = {
  now: () => Date.now(),
  awake,
  after(ms, callback) {
    const due = awake() + ms;
    return countDown(() => due - awake(), LONGEST_TIMEOUT, callback);
  },
  at(time, callback) {
    return countDown(() => time - this.now(), LOOK_AGAIN_MS, callback);
  },
};

let lastRead: number | undefined;
let asleep = 0;

/**
 * The system's steady clock runs on through a sleep on macOS, and everywhere while the process is suspended. So it is
 * read every second, and a long gap between two readings is left out.
 */
function awake(): number {
  const reading = performance.now();
  if (lastRead === undefined) setInterval(awake, PULSE_MS).unref();
  else if (reading - lastRead > ASLEEP_MS) asleep += reading - lastRead;
  lastRead = reading;
  return reading - asleep;
}

function countDown(left: () => number, longestNap: number, callback: () => void): () => void {
  const nap = () => setTimeout(wake, Math.max(0, Math.min(Math.ceil(left()), longestNap)));
  const wake = () => {
    if (left() > 0) timer = nap();
    else callback();
  };
  let timer: NodeJS.Timeout = nap();
  return () => clearTimeout(timer);
}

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

/**
 * Gives the work a signal that fires when the time is up, or as soon as one of `stops` does.
 *
 * `AbortSignal.timeout` knows no `Clock`, and overflows after 24 days. On Node 20, `AbortSignal.any` can lose such a
 * signal to the garbage collector, and leaves a trace of every call in a signal that outlives it.
 */
export async function withTimeout<Result>(
  clock: Clock,
  ms: number,
  stops: AbortSignal[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abort = () => controller.abort(stops.find(({ aborted }) => aborted)?.reason);
  const cancelTimer = clock.after(ms, abort);
  for (const stop of stops) {
    // Any number of calls may share a signal, and Node would warn of a leak from the eleventh.
    setMaxListeners(0, stop);
    stop.addEventListener("abort", abort);
    if (stop.aborted) abort();
  }
  try {
    return await work(controller.signal);
  } finally {
    cancelTimer();
    for (const stop of stops) stop.removeEventListener("abort", abort);
  }
}
