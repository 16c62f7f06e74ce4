import { type Card, hasEnded } from "../../board/card";
import type { Outcome } from "../../board/run";
import { memberOf } from "../../plan/members";
import type { Transaction } from "../../store/transaction";
import { newId } from "../../system/ids";
import type { RunContext } from "../steps/run-context";

export type Novelty = Pick<Card, "title" | "role" | "item" | "profile" | "byAgent">;

/** Makes them all in one commit, numbered on from those that the card has. */
export function addMembers(tx: Transaction, novelties: Novelty[], { card, job }: RunContext): Card[] {
  const { cards } = tx.store;
  const parent = cards.get(card.id);
  if (novelties.length === 0 || parent.status !== "running") return [];
  const batch = {
    id: newId(),
    parentId: card.id,
    runId: job.run.id,
    title: card.title,
    mode: "parallel",
    hash: "",
    createdAt: tx.now,
  } as const;
  const [first, before] = [cards.nextPosition(card.swarmId), cards.childIdsOf(card.id).length];
  const members = novelties.map((novelty, index) => {
    const place = { id: newId(), key: `${card.key}-${before + index + 1}`, position: first + index, batchId: batch.id };
    return memberOf(parent, { ...novelty, ...place, createdAt: tx.now });
  });
  tx.addBatch(batch, parent, members, []);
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
