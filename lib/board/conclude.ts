import { advanceCard, askPerson, blockOnConflict, finishCard, requestChanges, sendBackConflict } from "./advance";
import { blockCard, type Card } from "./card";
import { cutShortQuestion, type Restart } from "./cut-short";
import type { Change } from "./event";
import { BOUNDS, DEFAULTS } from "./limits";
import type { Profile } from "./profile";
import { detailOf, type Outcome } from "./run";
import { count } from "./words";

/** What a run's outcome is weighed against. */
interface ConclusionContext {
  /** The profile of the run. */
  profile: Pick<Profile, "name" | "attempts">;
  /** The path of the card's worktree, if it has one. */
  worktree: string | null;
  /** Set if the run was interrupted with its command at work. */
  restart?: Restart;
  now: number;
}

/** Works out a running card's next state from the outcome of its run. */
export function concludeCard(
  card: Card,
  outcome: Outcome,
  { profile, worktree, restart, now }: ConclusionContext,
): Change<Card> {
  switch (outcome.kind) {
    case "handed_off":
      return outcome.merged ? finishCard(card, now) : advanceCard(card, worktree !== null, now);
    case "changes_requested":
      return requestChanges(card);
    case "conflicted": {
      const fix = `The conflicts are marked in ${worktree}. Resolve them there and retry, or just retry to have its worker try again.`;
      return outcome.toWorker ? sendBackConflict(card) : blockOnConflict(card, `${detailOf(outcome)} ${fix}`);
    }
    case "failed":
      return fail({ ...card, step: "work", conflict: null }, outcome.error, outcome.final ? 0 : profile.attempts, now);
    case "deferred":
      return deferCard(card, outcome.reason, outcome.until, now);
    case "blocked":
      return blockCard(card, outcome.on, outcome.question);
    case "interrupted":
      return restart && profile.attempts <= 1
        ? blockCard(card, "attention", cutShortQuestion(outcome.reason, restart))
        : interrupt(card, outcome.reason);
    case "cancelled":
      return { next: { ...card, status: "cancelled", endedAt: now }, type: "card.cancelled" };
  }
}

/**
 * A reviewer's troubles are not the worker's, so they use none of the card's attempts and end with a person.
 * `failures` counts this review's failed runs.
 */
export function concludeReview(
  card: Card,
  outcome: Outcome,
  failures: number,
  context: ConclusionContext,
): Change<Card> {
  const { name, attempts } = context.profile;
  if (outcome.kind === "changes_requested" && card.rounds >= (card.maxRounds ?? DEFAULTS.rounds)) {
    return askPerson(
      card,
      `After ${count(card.rounds, "round")}, "${name}" still asks for changes: ${outcome.feedback}`,
    );
  }
  if (outcome.kind !== "failed") return concludeCard(card, outcome, context);
  const { error, final } = outcome;
  if (final || failures >= attempts) return askPerson(card, `"${name}" could not review it: ${error}`);
  return deferCard(card, `Its review failed: ${error}`, context.now + pauseAfter(failures), context.now);
}

function fail(card: Card, error: string, attempts: number, now: number): Change<Card> {
  const failed = { ...card, failures: card.failures + 1, deferrals: 0, deferredSince: null, detail: error };
  const used = failed.failures - card.forgiven;
  if (used >= attempts) {
    return { next: { ...failed, status: "failed", endedAt: now }, type: "card.failed", data: { error } };
  }
  const next: Card = { ...failed, status: "queued", notBefore: now + pauseAfter(used) };
  return { next, type: "card.attempt_failed", data: { error, attempt: failed.failures, until: next.notBefore } };
}

export function deferCard(card: Card, reason: string, until: number | undefined, now: number): Change<Card> {
  const deferrals = card.deferrals + 1;
  const defer = (notBefore: number, deferredSince: number | null): Change<Card> => ({
    next: { ...card, status: "queued", deferrals, deferredSince, notBefore, detail: reason },
    type: "card.deferred",
    data: { reason, until: notBefore },
  });
  // A guessed time is never beyond the longest pause. A later time is therefore a known reset, and the card waits for
  // it however long.
  if (until !== undefined && until > now + BOUNDS.longestPauseSeconds * 1000) return defer(until, null);

  const deferredSince = card.deferredSince ?? now;
  const deadline = deferredSince + BOUNDS.deferralSeconds * 1000;
  if (now >= deadline) {
    return blockCard(
      card,
      "attention",
      `It has been put off for ${BOUNDS.deferralSeconds / 3600} hours. Retry to go on. ${reason}`,
    );
  }
  // If the worker names a time, that time is used. The pause then only stops a wrong time from causing a busy loop.
  const pause = Math.min(pauseAfter(deferrals), until === undefined ? Number.POSITIVE_INFINITY : 60_000);
  return defer(Math.min(Math.max(until ?? 0, now + pause), deadline), deferredSince);
}

function interrupt(card: Card, reason: string): Change<Card> {
  const counted = { ...card, interruptions: card.interruptions + 1 };
  if (counted.interruptions >= BOUNDS.interruptions) {
    return blockCard(
      counted,
      "attention",
      `It was interrupted ${counted.interruptions} times. Retry to go on. ${reason}`,
    );
  }
  return { next: { ...counted, status: "queued", detail: reason }, type: "card.interrupted", data: { reason } };
}

/** One second, doubling each time. In milliseconds. */
function pauseAfter(times: number): number {
  return Math.min(2 ** (times - 1), BOUNDS.longestPauseSeconds) * 1000;
}
