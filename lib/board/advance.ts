import { blockCard, type Card, CLEAN_SLATE } from "./card";
import type { Change } from "./event";
import { eventBetween, stepAfter } from "./steps";

/** Moves a card on from a step that has gone well, once its run has ended or a person has approved it. */
export function advanceCard(card: Card, inWorktree: boolean, now: number): Change<Card> {
  const { review, bestOf, role } = card;
  const step = stepAfter(card.step, { inWorktree, review, bestOf, role });
  if (!step) return finishCard(card, now);
  const next: Card = { ...card, ...CLEAN_SLATE, status: "queued", step };
  return step === "review" && card.review === true
    ? askPerson(next, null)
    : { next, type: eventBetween(card.step, step) };
}

export function finishCard(card: Card, now: number): Change<Card> {
  return { next: { ...card, ...CLEAN_SLATE, status: "done", endedAt: now }, type: "card.done" };
}

/** `detail` says why a person has to take over from the card's reviewer. */
export function askPerson(card: Card, detail: string | null): Change<Card> {
  return { next: { ...card, status: "review", step: "review", detail }, type: "card.in_review", data: { detail } };
}

/** Rework uses no attempt. */
export function requestChanges(card: Card): Change<Card> {
  const next: Card = {
    ...card,
    ...CLEAN_SLATE,
    status: "queued",
    step: "work",
    conflict: null,
    rounds: card.rounds + 1,
  };
  return { next, type: "card.changes_requested", data: { round: next.rounds } };
}

/** Asks a done card for one more change. It has all its attempts again, and its event keeps the range of its work so far. */
export function reopenCard(card: Card, { base, head }: { base?: string; head?: string } = {}): Change<Card> {
  const flags = card.flags?.filter(({ kind }) => kind !== "outdated") ?? [];
  const next = { ...requestChanges(card).next, forgiven: card.failures, flags: flags.length > 0 ? flags : null };
  return { next, type: "card.reopened", data: { round: next.rounds, base, head } };
}

/** Resolving a conflict uses no attempt. */
export function sendBackConflict(card: Card): Change<Card> {
  return { next: { ...card, status: "queued", step: "work", conflict: "sent_back" }, type: "card.conflicted" };
}

/** A retry looks at the worktree before it starts any worker, since a person may have resolved the conflict there. */
export function blockOnConflict(card: Card, question: string): Change<Card> {
  const step = card.step === "work" ? "check" : card.step;
  return blockCard({ ...card, step, conflict: "blocked" }, "conflict", question);
}
