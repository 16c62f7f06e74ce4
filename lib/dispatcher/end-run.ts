import { type Card, hasEnded } from "../board/card";
import { concludeCard, concludeReview } from "../board/conclude";
import { isCommandAtWork } from "../board/cut-short";
import type { Event } from "../board/event";
import { fansOut, isOnSwarmsBranch } from "../board/fan-out";
import type { Ledger } from "../board/ledger";
import { isAgent } from "../board/profile";
import { extendStreak } from "../board/profile-health";
import type { Outcome, Run } from "../board/run";
import type { Swarm } from "../board/swarm";
import { failuresBefore } from "../store/briefings";
import { checkCommandsOf } from "../store/checks";
import { restartOf } from "../store/cut-short";
import { noteDone } from "../store/remember";
import type { Transaction } from "../store/transaction";
import type { Home } from "../system/home";
import { setFlags } from "./checks/flags";

const MEMBER_RETRIED: Outcome = { kind: "interrupted", reason: "One of its children was set going again." };

/** Puts a run's outcome on record, with all that follows from it for its card. */
export function endRun(tx: Transaction, run: Run, result: Outcome, home: Home, ledger?: Ledger): void {
  const { store, now } = tx;
  const card = store.cards.get(run.cardId);
  const outcome = isOvertaken(card, run, result, tx) ? MEMBER_RETRIED : result;
  // A person has moved the card on, or it waits for one: either way, this run can no longer decide its fate. But work
  // that is on the branch is done, whatever came a moment too late to stop it.
  const late =
    card.status !== "running" && !(outcome.kind === "handed_off" && outcome.merged && !card.dropped && !fansOut(card));
  const dropped = card.status === "cancelled" || outcome.kind === "handed_off" || outcome.kind === "failed";
  if (!tx.endRun(run, late && dropped ? { kind: "cancelled" } : outcome, ledger)) return;
  if (late) {
    tx.record("run.stopped", run.swarmId, run.cardId, { key: card.key });
    return;
  }

  const swarm = store.swarms.get(card.swarmId);
  const worktree = swarm.repository && home.scratch(card.id);
  // The run may have moved on since its caller read it.
  const isCutShort = outcome.kind === "interrupted" && isCommandAtWork(store.runs.get(run.id));
  const around = {
    profile: run.profile,
    worktree,
    restart: isCutShort ? restartOf(card, swarm, store) : undefined,
    now,
  };
  if (run.purpose === "review") {
    const concluded = concludeReview(card, outcome, failuresBefore(run, store).length, around);
    recordVerdict(tx, card, run, outcome, concluded.next);
    tx.changeCard(concluded);
    if (concluded.next.status === "done") noteDone(tx, concluded.next, swarm);
    return;
  }
  if (outcome.kind === "handed_off" && (card.step === "work" || fansOut(card)))
    tx.write.handoffs.save(card.id, outcome.handoff);
  const concluded = concludeCard(card, outcome, around);
  const isNewResult = concluded.next.status === "done" && !isOnlyRestored(tx, card);
  tx.changeCard(concluded);
  if (isNewResult) noteDone(tx, concluded.next, swarm);
  if (isAgent(run.profile)) noteHealth(tx, concluded.next);
  if (outcome.kind !== "handed_off" || !outcome.merged) return;
  if (card.flags) setFlags(tx, card.id, [], ({ mended }) => mended === true);
  if (mayBreakOthers(tx, card, swarm)) tx.requireFinalCheck(swarm.id);
}

/** A card that fans out must not end on results that a person has since asked to have done again. */
function isOvertaken(card: Card, { purpose }: Run, { kind }: Outcome, { store }: Transaction): boolean {
  if (!fansOut(card) || purpose !== "work" || (kind !== "handed_off" && kind !== "failed")) return false;
  return store.cards.childrenOf(card.id).some(({ status }) => !hasEnded(status));
}

/** Whether it was done before a drop that has been undone, so that its result is the one that others have had. */
function isOnlyRestored({ store }: Transaction, { id, swarmId, step }: Card): boolean {
  if (step !== "merge" || !store.commits.ofCard(id)?.droppedAt) return false;
  const last = (type: Event["type"]) => store.events.ofType(type, swarmId, id)[0]?.id ?? 0;
  return last("card.done") > Math.max(last("card.reopened"), last("card.retried"));
}

/** Whether a merge could have broken a check that passed before it. */
function mayBreakOthers({ store }: Transaction, card: Card, swarm: Swarm): boolean {
  const policy = store.policies.get(swarm.policyId);
  if (!isOnSwarmsBranch(card) || fansOut(card) || swarm.finalCheck === "due" || !policy) return false;
  const isAlone = swarm.loose && card.role === null && store.cards.countChildren(card.id) === 0;
  return !isAlone && checkCommandsOf(swarm, policy, store).length > 0;
}

function recordVerdict(tx: Transaction, card: Card, { id: runId, profile }: Run, outcome: Outcome, next: Card): void {
  const finding = { kind: "review", by: profile.name ?? "", runId } as const;
  if (outcome.kind === "handed_off")
    tx.addVerification(card, { ...finding, passed: true, text: outcome.handoff.summary });
  if (outcome.kind !== "changes_requested") return;
  tx.addVerification(card, { ...finding, passed: false, text: outcome.feedback });
  if (next.step === "work")
    tx.addFeedback(card.id, `The reviewer "${profile.name}" asks for changes:\n${outcome.feedback}`);
}

function noteHealth(tx: Transaction, { profile, status, detail }: Card): void {
  if (profile === null || !(hasEnded(status) || status === "review")) return;
  const streak = tx.store.streaks.find(profile);
  if (status === "failed") tx.setStreak(profile, extendStreak(streak, profile, detail ?? ""));
  else if (streak && status !== "cancelled") tx.setStreak(profile, undefined);
}
