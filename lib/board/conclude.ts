import { blockCard, type Card, CLEAN_SLATE } from "./card";
import type { Change } from "./event";
import { BOUNDS } from "./limits";
import type { Outcome } from "./run";

/** What the outcome of its run makes of a running card. `attempts` is the number of tries that it is allowed. */
export function concludeCard(card: Card, outcome: Outcome, attempts: number, now: number): Change<Card> {
  switch (outcome.kind) {
    case "handed_off":
      return { next: { ...card, ...CLEAN_SLATE, status: "done", endedAt: now }, type: "card.done" };
    case "failed":
      return fail(card, outcome.error, outcome.final ? 0 : attempts, now);
    case "deferred":
      return defer(card, outcome.reason, outcome.until, now);
    case "blocked":
      return blockCard(card, outcome.on, outcome.question);
    case "interrupted":
      return interrupt(card, outcome.reason);
    case "cancelled":
      return { next: { ...card, status: "cancelled", endedAt: now }, type: "card.cancelled" };
  }
}

function fail(card: Card, error: string, attempts: number, now: number): Change<Card> {
  const failed = { ...card, failures: card.failures + 1, deferrals: 0, deferredSince: null, detail: error };
  const used = failed.failures - card.forgiven;
  if (used >= attempts) {
    return { next: { ...failed, status: "failed", endedAt: now }, type: "card.failed", data: { error } };
  }
  const next: Card = { ...failed, status: "queued", notBefore: now + pauseAfter(used) };
  return { next, type: "card.attempt_failed", data: { error, attempt: failed.failures } };
}

function defer(card: Card, reason: string, until: number | undefined, now: number): Change<Card> {
  const deferredSince = card.deferredSince ?? now;
  const deadline = deferredSince + BOUNDS.deferralSeconds * 1000;
  if (now >= deadline) {
    return blockCard(
      card,
      "attention",
      `It has been put off for ${BOUNDS.deferralSeconds / 3600} hours. Retry to go on. ${reason}`,
    );
  }
  const deferrals = card.deferrals + 1;
  // A worker that names a time knows best, and the pause then only keeps a wrong time from making it spin.
  const pause = Math.min(pauseAfter(deferrals), until === undefined ? Number.POSITIVE_INFINITY : 60_000);
  const notBefore = Math.min(Math.max(until ?? 0, now + pause), deadline);
  const next: Card = { ...card, status: "queued", deferrals, deferredSince, notBefore, detail: reason };
  return { next, type: "card.deferred", data: { reason, until: notBefore } };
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
