import { reopenCard } from "../../board/advance";
import { startOf } from "../../board/candidate";
import { type Card, CLEAN_SLATE, hasEnded } from "../../board/card";
import { isRetired, retireCard } from "../../board/contest";
import { fansOut } from "../../board/fan-out";
import { refuse } from "../../board/refusal";
import type { Store } from "../../store/store";
import type { Transaction } from "../../store/transaction";

/* A card that fans out stands for its members, so a person's action on the card also affects its members, and the reverse. */

/**
 * A member has been set going again, or its result has changed, so its parent has to look at it anew. Unless the result
 * `isSame`, the cards that used the parent's are then marked as built on an older one.
 */
export function wakeParent(tx: Transaction, { role, parentId }: Card, { isSame = false } = {}): void {
  const parent = role === null ? undefined : tx.store.cards.get(parentId ?? "");
  if (!parent || parent.dropped || (parent.step === "work" && !hasEnded(parent.status))) return;
  if (parent.status === "running" && parent.step === "merge") return;
  if (parent.status === "done" && !isSame) tx.changeCard(reopenCard(parent));
  else tx.changeCard({ next: { ...parent, ...CLEAN_SLATE, status: "queued", step: "work" }, type: "card.queued" });
}

export function requireRetriable(member: Card, store: Store): void {
  const parent = store.cards.get(member.parentId ?? "");
  if (parent.dropped) refuse(`Its parent "${parent.key}" has been dropped. Undo that, or retry the parent.`);
  if (isRetired(member)) refuse(`"${parent.key}" has had new candidates since "${member.key}" was dropped.`);
  const winner =
    member.role === "item" ? undefined : store.cards.childrenOf(parent.id).find(({ role }) => role === "winner");
  if (!winner || winner.id === member.id) return;
  const advice =
    member.role === "runner_up"
      ? `To swap this one in: muster approve ${member.id}`
      : "It is too late for another try.";
  refuse(`"${parent.key}" has its winner, ${winner.key}. ${advice}`);
}

/**
 * Retries the members that hold the card up: all that failed or, if it has a winner, only the winner. After a drop, a
 * contest starts again.
 */
export function retryMembers(tx: Transaction, parent: Card, retry: (tx: Transaction, card: Card) => void): void {
  const { cards } = tx.store;
  for (const member of parent.dropped && parent.bestOf ? cards.childrenOf(parent.id) : [])
    if (!isRetired(member)) tx.changeCard(retireCard(member));
  const members = cards.childrenOf(parent.id);
  const winner = members.find(({ role }) => role === "winner");
  for (const member of winner ? [winner] : members) {
    const isUnwanted = member.dropped ? member.dropped.with !== parent.dropped?.with : member.surplus;
    if ((member.status === "failed" || member.status === "cancelled") && !isUnwanted) retry(tx, member);
  }
}

/** Those that have yet to do their work, and so would read what is said to their parent. */
export function listenersOf(card: Card, store: Store): Card[] {
  return fansOut(card)
    ? store.cards.childrenOf(card.id).filter(({ status, surplus }) => status !== "done" && !surplus)
    : [];
}

/** The members whose work is the card's own: its items, or its winner. */
export function makersOf({ id }: Pick<Card, "id">, store: Store): Card[] {
  return store.cards.childrenOf(id).filter(({ role, dropped }) => (role === "item" || role === "winner") && !dropped);
}

/** The members' changes count as the card's own only once the card is done. */
export function hasMergedMember(card: Card, store: Store): boolean {
  return (card.status === "done" ? makersOf(card, store) : []).some(({ id }) => {
    const commit = store.commits.ofCard(id);
    return commit && startOf(commit) !== commit.head && store.commits.wasMerged(id);
  });
}
