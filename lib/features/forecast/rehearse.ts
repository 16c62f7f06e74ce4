import type { Card } from "../../board/card";
import type { Policy } from "../../board/profile";
import { endRehearsal, type Swarm } from "../../board/swarm";
import type { Call } from "../../operations/call";

/** Rehearses a swarm that is not stored, and keeps nothing for it. */
export async function rehearsed(
  swarm: Swarm,
  cards: Card[],
  policy: Policy,
  { dispatcher, signal }: Call,
): Promise<Swarm> {
  try {
    return endRehearsal(swarm, await dispatcher.checks.rehearse(swarm, cards, policy, signal)).next;
  } finally {
    dispatcher.checkouts.discardThoseOf(swarm.id);
  }
}
