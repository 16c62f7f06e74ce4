import { BOUNDS } from "../board/limits";
import { Refusal } from "../board/refusal";
import { isSettled } from "../board/swarm";
import { withTimeout } from "../system/clock";
import type { Call, Services } from "./call";
import { isRevoked, whenRevoked } from "./rights";

export function waitForSwarm(id: string, seconds: number | undefined, call: Call): Promise<void> {
  return wait(id, seconds, call, () => hasComeToRest(id, call));
}

export function waitForCard(id: string, seconds: number | undefined, call: Call): Promise<void> {
  const { swarmId } = call.store.cards.get(id);
  return wait(swarmId, seconds, call, () => {
    const node = call.dispatcher.scheduler.graph.cards.get(id);
    return (
      !node || node.standing === "asking" || (!node.live && node.standing !== "active") || hasComeToRest(swarmId, call)
    );
  });
}

/** A cancelled swarm has not come to rest until its processes are gone. */
export function hasComeToRest(swarmId: string, { dispatcher }: Services): boolean {
  const node = dispatcher.scheduler.graph.swarms.get(swarmId);
  if (!node) return true;
  const { status } = node.swarm;
  return status === "cancelled" ? node.live === 0 : isSettled(status) || status === "draft";
}

async function wait(swarmId: string, seconds: number | undefined, call: Call, isOver: () => boolean): Promise<void> {
  if (seconds === undefined) return;
  call.dispatcher.serve(swarmId);
  await withWaitLimit(seconds, call, (stopWaiting) => call.dispatcher.changed.until(isOver, stopWaiting));
}

/** Gives the work a signal that fires when the time is up, the caller has gone or its token is revoked. */
export async function withWaitLimit<Result>(
  seconds: number,
  call: Call,
  work: (stopWaiting: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const early = new AbortController();
  if (seconds === 0) early.abort();
  const stopListening = whenRevoked(call, () => early.abort());
  const ms = Math.min(seconds, BOUNDS.waitSeconds) * 1000;
  const result = await withTimeout(call.clock, ms, [call.signal, early.signal], work).finally(stopListening);
  if (isRevoked(call)) throw new Refusal("unauthenticated", "This token was revoked. Ask the owner for another.");
  return result;
}
