import { blockCard, type Card, CLEAN_SLATE, refuse } from "./card";
import type { Change } from "./event";

/* How a handoff earns trust: it is checked, then reviewed, then merged, as far as its card asks for each. */

/** The worker has finished, and the same run goes on to check its work. */
export function submitCard(card: Card): Change<Card> {
  return { next: { ...card, step: "check" }, type: "card.submitted" };
}

/** It has been checked, needs no review, and the same run goes on to merge it. */
export function passCard(card: Card): Change<Card> {
  return { next: { ...card, step: "merge" }, type: "card.checked" };
}

/** Moves a card on from a step that has gone well. */
export function advanceCard(card: Card, inWorktree: boolean, now: number): Change<Card> {
  const clean = { ...card, ...CLEAN_SLATE };
  if (card.review !== null && (card.step === "work" || card.step === "check")) {
    if (card.review === true) return askPerson(clean, null);
    return { next: { ...clean, status: "queued", step: "review" }, type: "card.checked" };
  }
  if (inWorktree && card.step !== "merge") {
    return { next: { ...clean, status: "queued", step: "merge" }, type: "card.approved" };
  }
  return finishCard(card, now);
}

export function finishCard(card: Card, now: number): Change<Card> {
  return { next: { ...card, ...CLEAN_SLATE, status: "done", endedAt: now }, type: "card.done" };
}

/** `detail` says why a person has to take over from the card's reviewer. */
export function askPerson(card: Card, detail: string | null): Change<Card> {
  return { next: { ...card, status: "review", step: "review", detail }, type: "card.in_review", data: { detail } };
}

export function requireInReview(card: Card): void {
  if (card.status !== "review") refuse(card, "Only a card that awaits a person's review takes a verdict.");
}

/** Rework uses no attempt. */
export function requestChanges(card: Card): Change<Card> {
  const next: Card = { ...card, ...CLEAN_SLATE, status: "queued", step: "work", rounds: card.rounds + 1 };
  return { next, type: "card.changes_requested", data: { round: next.rounds } };
}

/** An agent has one try at a conflict. After that, and for a command, each try takes a person's word. */
export function meetConflict(card: Card, byAgent: boolean, question: string): Change<Card> {
  const mayRework = card.conflict === "blocked" || (card.conflict === null && byAgent);
  if (!mayRework) return blockCard({ ...card, conflict: "blocked" }, "conflict", question);
  return { next: { ...card, status: "queued", step: "work", conflict: "sent_back" }, type: "card.conflicted" };
}
