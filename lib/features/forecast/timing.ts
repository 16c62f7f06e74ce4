import { once } from "node:events";
import { isMainThread, Worker } from "node:worker_threads";
import { installation } from "../../system/installation";
import { Semaphore } from "../../system/semaphore";
import { type Timing, timingOf } from "./simulation/forecast";
import type { Situation } from "./simulation/simulate";

/** Up to these sizes, a forecast takes less time than starting a thread does. */
export const MOST_CARDS_IN_PLACE = { brief: 1000, advised: 100 };

const threads = new Semaphore(() => 1);

/** A large forecast takes seconds, so it gets a thread, and the dispatcher goes on starting cards meanwhile. */
export async function timingFor(situation: Situation, advise: boolean, signal: AbortSignal): Promise<Timing> {
  const isSmall = situation.graph.cards.length <= MOST_CARDS_IN_PLACE[advise ? "advised" : "brief"];
  if (isSmall || !isMainThread) return timingOf(situation, advise);
  const release = await threads.acquire(signal);
  const thread = new Worker(installation.forecaster, { workerData: { situation, advise }, execArgv: [] });
  try {
    return (await once(thread, "message", { signal }))[0];
  } finally {
    await thread.terminate();
    release();
  }
}
