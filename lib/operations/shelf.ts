import type { Card } from "../board/card";
import { Refusal } from "../board/refusal";
import { shelveSwarm, unshelveSwarm } from "../board/swarm";
import type { Store } from "../store/store";
import type { Transaction } from "../store/transaction";
import type { Services } from "./call";

/*
 * The scheduler does not hold a shelved swarm, and takes a card that it does not hold to be done. So no card in use may
 * wait for an unfinished one on the shelf.
 */

export type Shelver = Pick<Services, "store" | "dispatcher">;

export function shelve(tx: Transaction, id: string, services: Shelver): void {
  const swarm = tx.store.swarms.get(id);
  const shelved = shelveSwarm(swarm, tx.now);
  const objection = objectionToShelving(id, services);
  if (objection) throw new Refusal("wrong_state", `The swarm "${swarm.title}" ${objection}`);
  tx.moveSwarm(shelved);
}

/** Finishes the sentence "The swarm …". `going` are swarms that count as shelved already. */
export function objectionToShelving(id: string, services: Shelver, going = new Set<string>()): string | undefined {
  const { shelf } = services.store;
  if (services.dispatcher.scheduler.isAboutToAdvance(id)) return "has just been changed. Try again in a moment.";
  if (shelf.hasLiveRun(id)) return "is still stopping. Try again in a moment.";
  const waiter = shelf.waitersOn(id).find(({ swarmId }) => !going.has(swarmId));
  return waiter && `has a card that the loose card ${waiter.key} waits for. Shelve that first, or unlink it.`;
}

export function objectionToAwaiting({ key, status, swarmId }: Card, { shelf }: Store): string | undefined {
  if (status === "done" || shelf.titleOf(swarmId) === undefined) return undefined;
  return `${key} is shelved, and is not done. Bring it back first: muster unshelve ${swarmId}`;
}

export function unshelve(tx: Transaction, id: string): void {
  takeOffShelf(tx, id);
  unshelveAwaited(tx, id);
}

/** Brings back every swarm that this one waits for, however far upstream. */
export function unshelveAwaited(tx: Transaction, id: string): void {
  const pending = [id];
  for (const waiter of pending) {
    // Only a loose card waits for another swarm, and a large swarm has many links to go through.
    if (!tx.store.swarms.get(waiter).loose) continue;
    for (const swarmId of new Set(tx.store.shelf.awaitedBy(waiter).map((card) => card.swarmId))) {
      takeOffShelf(tx, swarmId);
      pending.push(swarmId);
    }
  }
}

/** Somebody wants these swarms again, so retention gives them its whole time once more. */
export function restartRetention(tx: Transaction, ids: string[]): void {
  tx.write.pruning.saveReturnOf(ids, tx.now);
}

function takeOffShelf(tx: Transaction, id: string): void {
  tx.moveSwarm(unshelveSwarm(tx.store.swarms.get(id)));
  restartRetention(tx, [id]);
}
