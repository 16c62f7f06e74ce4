import { type Card, cancelCard, cancelSurplus, hasEnded, startCard } from "../board/card";
import { concludeCard } from "../board/conclude";
import { openPhase, satisfyPhase } from "../board/phase";
import { isAgent, profileFor } from "../board/profile";
import { extendStreak } from "../board/profile-health";
import type { Outcome, Run } from "../board/run";
import { judgeSwarm } from "../board/swarm";
import type { Step } from "../scheduler/progress";
import { found } from "../store/found";
import type { Transaction } from "../store/transaction";
import { newId, newToken, sha256 } from "../system/ids";

/** A run that is on record, with the token that only its worker is told. */
export interface Started {
  run: Run;
  token: string;
}

export function takeStep(tx: Transaction, step: Step): Started | undefined {
  const { store, now } = tx;
  switch (step.kind) {
    case "start_card":
      return startRun(tx, step.cardId);
    case "open_phase":
      tx.changePhase(openPhase(store.phases.get(step.phaseId), now));
      return undefined;
    case "satisfy_phase":
      tx.changePhase(satisfyPhase(store.phases.get(step.phaseId), now));
      for (const id of step.surplus) tx.changeCard(cancelSurplus(store.cards.get(id), now));
      return undefined;
    case "cancel_child":
      tx.changeCard(cancelCard(store.cards.get(step.cardId), now, step.reason));
      return undefined;
    case "resume_run":
      tx.stageRun(found(store.runs.liveOfCard(step.cardId), "live run of the card", step.cardId), "working");
      return undefined;
    case "judge_swarm":
      tx.changeSwarm(judgeSwarm(store.swarms.get(step.swarmId), step.verdict, now));
      return undefined;
  }
}

/** The one path to starting a card. */
function startRun(tx: Transaction, cardId: string): Started {
  const card = tx.store.cards.get(cardId);
  const { policyId } = tx.store.swarms.get(card.swarmId);
  const policy = tx.store.policies.get(policyId);
  const profile = policy && profileFor(card, policy);
  if (!profile || !policyId) throw new Error(`The swarm has no profile "${card.profile}".`);
  const token = newToken();
  const run: Run = {
    id: newId(),
    swarmId: card.swarmId,
    cardId,
    purpose: "work",
    stage: "working",
    attempt: card.failures + 1,
    profile,
    policyId,
    awaits: null,
    tokenHash: sha256(token),
    startedAt: tx.now,
    endedAt: null,
    outcome: null,
    detail: null,
  };
  tx.changeCard(startCard(card));
  tx.addRun(run);
  return { run, token };
}

/** Puts off a card that could not be started, so that it holds up no other. */
export function setAside(tx: Transaction, cardId: string, error: string): void {
  const outcome: Outcome = { kind: "deferred", reason: `The dispatcher could not start it: ${error}` };
  tx.changeCard(concludeCard(tx.store.cards.get(cardId), outcome, 0, tx.now));
}

export function endRun(tx: Transaction, run: Run, outcome: Outcome): void {
  const card = tx.store.cards.get(run.cardId);
  // A person has moved the card on, or it waits for one: either way, this run can no longer decide its fate.
  const late = card.status !== "running";
  const dropped = card.status === "cancelled" || outcome.kind === "handed_off" || outcome.kind === "failed";
  if (!tx.endRun(run, late && dropped ? { kind: "cancelled" } : outcome)) return;
  if (late) {
    tx.record("run.stopped", run.swarmId, run.cardId, { key: card.key });
    return;
  }
  if (outcome.kind === "handed_off") tx.store.handoffs.insert(card.id, outcome.handoff);
  const concluded = concludeCard(card, outcome, run.profile.attempts, tx.now);
  tx.changeCard(concluded);
  if (isAgent(run.profile)) noteHealth(tx, concluded.next);
}

function noteHealth(tx: Transaction, { profile, status, detail }: Card): void {
  if (profile === null || !hasEnded(status)) return;
  const streak = tx.store.streaks.find(profile);
  if (status === "failed") tx.setStreak(profile, extendStreak(streak, profile, detail ?? ""));
  else if (streak && status === "done") tx.setStreak(profile, undefined);
}
