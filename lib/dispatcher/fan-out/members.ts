import { type Card, hasEnded } from "../../board/card";
import { SIZES } from "../../board/limits";
import type { Outcome } from "../../board/run";
import { count } from "../../board/words";
import { memberOf } from "../../plan/members";
import { found } from "../../store/found";
import type { Transaction } from "../../store/transaction";
import { newId, newIds } from "../../system/ids";
import type { RunContext } from "../steps/run-context";

/** What sets one member apart from its siblings. */
type Entry = Pick<Card, "title" | "role" | "item" | "profile" | "byAgent">;

/** Makes them all in one commit, numbered on from those that the card has. */
export function addMembers(tx: Transaction, entries: Entry[], { card, job }: RunContext): Card[] {
  const { cards } = tx.store;
  const parent = cards.get(card.id);
  if (entries.length === 0 || parent.status !== "running") return [];
  const batch = {
    id: newId(),
    parentId: card.id,
    runId: job.run.id,
    title: card.title,
    mode: "parallel",
    hash: "",
    createdAt: tx.now,
  } as const;
  const [first, before] = [cards.nextPosition(card.swarmId), cards.countChildren(card.id)];
  const ids = newIds(entries.length);
  const members = entries.map((entry, index) => {
    const place = {
      id: ids[index] ?? "",
      key: `${card.key}-${before + index + 1}`,
      position: first + index,
      batchId: batch.id,
    };
    return memberOf(parent, { ...entry, ...place, createdAt: tx.now });
  });
  tx.addBatch(batch, parent, members, []);
  for (const { id } of members) tx.write.feedback.insertCopies(card.id, id);
  return members;
}

/** Gives up the run's slot until they have all ended. A person may retry one meanwhile. */
export async function waitForMembers({ job }: RunContext): Promise<void> {
  do await job.children.waitFor();
  while (job.children.list().some(({ status }) => !hasEnded(status)));
}

/** Another attempt would find its members just as they are. */
export function giveUp(error: string): Outcome {
  return { kind: "failed", error, final: true };
}

/** The owner's answer to this very question is the leave to go past the bound. It names the `total`, which adding some leaves as it is. */
export function objectionToSize(
  wanted: number,
  noun: string,
  { card, swarm, store, job }: RunContext,
  total = wanted,
): Outcome | undefined {
  if (store.cards.nextPosition(swarm.id) + wanted > SIZES.cardsPerSwarm)
    return giveUp(
      `It has ${count(total, noun)}, and a swarm holds ${count(SIZES.cardsPerSwarm, "card")}. Split the list.`,
    );
  const { maxCards } = found(store.policies.get(job.run.policyId), "policy", job.run.policyId).delegation;
  if (store.cards.countByAgents(swarm.id) + wanted <= maxCards) return undefined;
  const question = `It has ${count(total, noun)}, which would take the swarm past its ${count(maxCards, "added card")} ("delegation.maxCards"). Answer to run them all, or cancel it.`;
  const asked = store.runs.ofCard(card.id).findLast(({ outcome }) => outcome === "blocked");
  const isAllowed =
    asked?.detail === question &&
    store.events
      .ofType("card.answered", swarm.id, card.id)
      .some(({ actor, at }) => actor.role === "owner" && at >= (asked.endedAt ?? at));
  return isAllowed ? undefined : { kind: "blocked", on: "answer", question };
}
