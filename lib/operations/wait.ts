import { BOUNDS } from "../board/limits";
import { Refusal } from "../board/refusal";
import { isSettled } from "../board/swarm";
import type { Call } from "./call";
import { isRevoked } from "./rights";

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
function hasComeToRest(swarmId: string, { dispatcher }: Call): boolean {
  const node = dispatcher.scheduler.graph.swarms.get(swarmId);
  if (!node) return true;
  const { status } = node.swarm;
  return status === "cancelled" ? node.live === 0 : isSettled(status) || status === "draft";
}

async function wait(swarmId: string, seconds: number | undefined, call: Call, isOver: () => boolean): Promise<void> {
  if (seconds === undefined) return;
  call.dispatcher.serve(swarmId);
  const patience = new AbortController();
  const cancelTimer = call.clock.after(Math.min(seconds, BOUNDS.waitSeconds) * 1000, () => patience.abort());
  await call.dispatcher.changed.until(
    () => isOver() || isRevoked(call),
    AbortSignal.any([call.signal, patience.signal]),
  );
  cancelTimer();
  if (isRevoked(call)) throw new Refusal("unauthenticated", "This token has been revoked. Ask the owner for another.");
}
