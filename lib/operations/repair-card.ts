import type { Card } from "../board/card";
import { mayWrite } from "../board/delegation";
import { groupBy, maxBy } from "../board/lists";
import type { PlannedCard } from "../board/plan";
import { findProfile } from "../board/profile";
import type { Swarm } from "../board/swarm";
import { cardOf } from "../plan/records";
import type { Transaction } from "../store/transaction";
import { newId } from "../system/ids";
import type { Call } from "./call";
import { admit, policyIn } from "./staffing";

/* The cards that Muster itself adds to a swarm, to mend something that no card of its plan is for. */

/** Of the profiles that can change files, the one that most of the swarm's cards have. */
export function usualProfileOf(swarm: Swarm, call: Call): string | undefined {
  const policy = policyIn(swarm, call);
  const able = call.store.cards.ofSwarm(swarm.id).filter((card) => {
    const its = findProfile(policy, card.profile);
    return its && (mayWrite(its, policy) || its.kind !== "model");
  });
  return (
    maxBy([...groupBy(able, (card) => card.profile)], ([, users]) => users.length)?.[0] ?? swarm.profile ?? undefined
  );
}

/** It goes in the last phase that is open, and its key gets a number if it is taken. With nobody to do it, it is a draft. */
export function addRepairCard(tx: Transaction, swarm: Swarm, planned: PlannedCard & { key: string }, call: Call): Card {
  const { cards, phases } = tx.store;
  const position = cards.nextPosition(swarm.id);
  const key = cards.findByKey(swarm.id, planned.key) ? `${planned.key}-${position + 1}` : planned.key;
  const all = phases.ofSwarm(swarm.id);
  const phase = all.findLast(({ openedAt, need }) => openedAt !== null && need === null) ?? all[0];
  const status = planned.profile || planned.run ? "queued" : "draft";
  const card = cardOf(planned, swarm, { id: newId(), key, phaseId: phase?.id ?? "", position }, status, tx.now);
  tx.addCard(card, []);
  if (status === "queued") admit(tx, [card], swarm, call);
  return card;
}
