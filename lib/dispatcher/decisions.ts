import type { Briefing } from "../board/briefing";
import { blockCard, type Card, cancelCard, cancelSurplus, startCard } from "../board/card";
import { deferCard } from "../board/conclude";
import { fansOut } from "../board/fan-out";
import { openPhase, satisfyPhase } from "../board/phase";
import { COORDINATOR, findProfile, type Policy, type Profile, profileFor } from "../board/profile";
import type { Run } from "../board/run";
import { STEPS, workerOf } from "../board/steps";
import { beginFinalCheck, judgeSwarm, type Swarm } from "../board/swarm";
import type { Decision } from "../scheduler/progress";
import { briefingFor } from "../store/briefings";
import { found } from "../store/found";
import type { InputLists } from "../store/input-lists";
import type { Transaction } from "../store/transaction";
import { newIdNear, newRunToken, sha256 } from "../system/ids";
import type { Confinement } from "./confinement";

/** A run that is on record, with the token that only its worker is told. */
export interface Started {
  run: Run;
  token: string;
  /** As they were when it started. */
  card: Card;
  swarm: Swarm;
  briefing: Briefing;
  /** It outlived the last server, and has the briefing that it was given on record already. */
  recovered?: true;
}

const MOST_SURPLUS_AT_ONCE = 500;

interface Starter {
  confinement: Confinement;
  inputLists: InputLists;
}

export function applyDecision(tx: Transaction, decision: Decision, starter: Starter): Started | undefined {
  const { store, now } = tx;
  switch (decision.kind) {
    case "start_card":
      return startRun(tx, decision.cardId, starter);
    case "open_phase":
      tx.changePhase(openPhase(store.phases.get(decision.phaseId), now));
      return undefined;
    case "satisfy_phase": {
      // Until the phase is satisfied, the scheduler asks again for what is left.
      const surplus = decision.surplus.slice(0, MOST_SURPLUS_AT_ONCE);
      if (surplus.length === decision.surplus.length)
        tx.changePhase(satisfyPhase(store.phases.get(decision.phaseId), now));
      for (const id of surplus) tx.changeCard(cancelSurplus(store.cards.get(id), now));
      return undefined;
    }
    case "cancel_child":
      tx.changeCard(cancelCard(store.cards.get(decision.cardId), now, decision.reason));
      return undefined;
    case "block_card":
      tx.changeCard(blockCard(store.cards.get(decision.cardId), "attention", decision.question));
      return undefined;
    case "resume_run":
      tx.stageRun(found(store.runs.liveOfCard(decision.cardId), "live run of the card", decision.cardId), "working");
      return undefined;
    case "check_branch":
      tx.changeSwarm(beginFinalCheck(store.swarms.get(decision.swarmId)));
      return undefined;
    case "judge_swarm": {
      const { swarmId: id, verdict } = decision;
      tx.changeSwarm(judgeSwarm(store.swarms.get(id), verdict, store.swarms.standingOf({ id, status: verdict }), now));
      return undefined;
    }
  }
}

/** The one path to starting a card. */
function startRun(tx: Transaction, cardId: string, { confinement, inputLists }: Starter): Started {
  const card = tx.store.cards.get(cardId);
  const swarm = tx.store.swarms.get(card.swarmId);
  const { policyId } = swarm;
  const { by, stage } = STEPS[card.step];
  const purpose = by === "reviewer" ? "review" : "work";
  const policy = tx.store.policies.get(policyId);
  const profile = policy && profileOfNextRun(card, policy);
  if (!profile || !policyId) throw new Error(`The swarm has no profile "${workerOf(card) ?? card.profile}".`);
  const id = newIdNear(cardId);
  const token = newRunToken(id);
  const run: Run = {
    id,
    swarmId: card.swarmId,
    cardId,
    purpose,
    stage,
    attempt: card.failures + 1,
    profile: profile === COORDINATOR ? profile : confinement.applyTo(profile, card, swarm, policy),
    policyId,
    awaits: null,
    machine: null,
    tokenHash: sha256(token),
    startedAt: tx.now,
    endedAt: null,
    outcome: null,
    detail: null,
  };
  const start = startCard(card);
  tx.changeCard(start);
  const briefing = briefingFor(run, start.next, asSeenBy(card, swarm), tx.store, inputLists);
  // The files of a command that was cut short are cleaned as a stage of its own, so that nothing counts as begun till then.
  if (by !== "server" && !fansOut(card) && (swarm.repository || briefing.interrupted)) run.stage = "setup";
  tx.addRun(run, briefing);
  return { run, token, card: start.next, swarm, briefing };
}

/** A card that fans out has no worktree. Its judge works in an empty directory. */
export function asSeenBy(card: Card, swarm: Swarm): Swarm {
  return fansOut(card) && swarm.repository ? { ...swarm, repository: null, workspace: "scratch", setup: null } : swarm;
}

export function profileOfNextRun(card: Card, policy: Policy): Profile | undefined {
  if (STEPS[card.step].by === "reviewer") return findProfile(policy, workerOf(card));
  return fansOut(card) ? COORDINATOR : profileFor(card, policy);
}

/** Puts off a card that could not be started, so that it holds up no other. */
export function setAside(tx: Transaction, cardId: string, error: string): void {
  const reason = `The dispatcher could not start it: ${error}`;
  tx.changeCard(deferCard(tx.store.cards.get(cardId), reason, undefined, tx.now));
}
