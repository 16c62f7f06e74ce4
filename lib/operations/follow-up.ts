import { reopenCard } from "../board/advance";
import type { Card } from "../board/card";
import { quote } from "../board/comment";
import { isOnSwarmsBranch } from "../board/fan-out";
import { refuse } from "../board/refusal";
import { shorten } from "../board/words";
import type { Transaction } from "../store/transaction";
import type { Call } from "./call";
import { wakeParent } from "./fan-out/family";
import { admit } from "./staffing";
import { takenInto } from "./taken-work";

const ON_THE_BRANCH =
  "Your earlier work is merged. Your worktree is now the swarm's branch, with all that other cards have done since, so look before you edit.";
const SUMMARY_CHARACTERS = 4000;

export async function requireReopenable(id: string, call: Call): Promise<void> {
  const card = call.store.cards.get(id);
  const reason = whyNeverReopened(card, call.store);
  if (reason) refuse(reason);
  const into = await takenInto(card, call);
  if (into) refuse(`The work of "${card.key}" has been merged into ${into}. Add a new card for the change: muster add`);
}

export function whyNeverReopened(card: Card, store: Call["store"]): string | undefined {
  if (!isOnSwarmsBranch(card))
    return `"${card.key}" was delegated, and its result has been used. Ask "${store.cards.rootOf(card).key}" instead.`;
  if (store.commits.ofCard(card.id)?.brings)
    return `"${card.key}" is a merge, which cannot be reopened. Add a card, or drop this one.`;
  return undefined;
}

/** Sends a done card back to its worker. Its conversation goes on, so it is told here what is new since. */
export function followUp(tx: Transaction, card: Card, text: string, call: Call): void {
  const { store } = tx;
  const inputs = (card.flags ?? []).flatMap(({ input }) => (input && store.cards.find(input)) || []);
  const news = inputs.map(({ id, key }) =>
    quote(
      `The card ${JSON.stringify(key)} has changed its result, and now says`,
      shorten(store.handoffs.latestOf(id)?.summary ?? "", SUMMARY_CHARACTERS),
    ),
  );
  const isMerged = store.commits.wasMerged(card.id);
  tx.addFeedback(card.id, [text, ...(isMerged ? [ON_THE_BRANCH] : []), ...news].join("\n\n"));
  const reopened = reopenCard(card, store.commits.ofCard(card.id));
  tx.changeCard(reopened);
  wakeParent(tx, card);
  admit(tx, [reopened.next], store.swarms.get(card.swarmId), call);
}
