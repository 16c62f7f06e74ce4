import { type Card, CLEAN_SLATE } from "./card";
import type { Change } from "./event";

/* What can happen to a candidate of a card with `bestOf`, once it has passed its checks. */

export function chooseCard(card: Card): Change<Card> {
  return { next: { ...card, role: "winner" }, type: "card.chosen" };
}

/** The winner goes through the merge queue, where its own worker meets any conflict. */
export function promoteCard(card: Card, inWorktree: boolean, now: number): Change<Card> {
  const next: Card = { ...card, ...CLEAN_SLATE, conflict: null };
  return inWorktree
    ? { next: { ...next, status: "queued", step: "merge" }, type: "card.queued" }
    : { next: { ...next, status: "done", endedAt: now }, type: "card.done" };
}

export function passOverCard(card: Card, winner: Pick<Card, "key">, now: number): Change<Card> {
  const standing = {
    status: "cancelled",
    surplus: true,
    endedAt: now,
    detail: `Not chosen: ${winner.key} won.`,
  } as const;
  return {
    next: { ...card, ...standing, role: "runner_up", dropped: null },
    type: "card.cancelled",
    data: { surplus: true },
  };
}

/** For a winner that could not be merged. It is out, as one that failed its check is. */
export function withdrawCard(card: Card): Change<Card> {
  return { next: { ...card, role: "candidate" }, type: "card.withdrawn" };
}

/** After a drop, a contest begins again from the branch as it then is. */
export function retireCard(card: Card): Change<Card> {
  const detail = "It was dropped, and its card has new candidates.";
  return { next: { ...card, role: "candidate", surplus: true, dropped: null, detail }, type: "card.withdrawn" };
}

export function isRetired({ role, surplus, dropped }: Card): boolean {
  return role === "candidate" && surplus && dropped === null;
}
