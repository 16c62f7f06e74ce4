import { type Card, CLEAN_SLATE } from "./card";
import type { Change } from "./event";
import { refuseCard, requireAllowed } from "./transitions";

/** It is cancelled, and no longer holds its swarm. `why` is a sentence. */
export function dropCard(card: Card, named: string, why: string, now: number): Change<Card> {
  requireAllowed(card, "drop");
  const { status, detail, blockedOn, surplus, endedAt } = card;
  const dropped = { with: named, was: { status, detail, blockedOn, surplus, endedAt } };
  const next: Card = {
    ...card,
    ...CLEAN_SLATE,
    status: "cancelled",
    detail: why,
    surplus: true,
    endedAt: now,
    dropped,
  };
  return { next, type: "card.dropped", data: { with: named } };
}

/** Undoes a drop. Work that was taken off the branch goes through the merge queue again. */
export function restoreCard(card: Card, isOffBranch: boolean): Change<Card> {
  const { was } = card.dropped ?? refuseCard(card, "It has not been dropped.");
  const hadRun = was.status === "running" || was.blockedOn === "permission";
  const queued = { ...CLEAN_SLATE, status: "queued" as const };
  const standing = was.status === "done" && isOffBranch ? { ...queued, step: "merge" as const } : hadRun ? queued : was;
  return { next: { ...card, ...standing, dropped: null }, type: "card.restored" };
}
