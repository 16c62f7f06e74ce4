import { hasEnded } from "../board/card";
import { isGated, type PhaseStatus, toleratesFailure } from "../board/phase";
import type { JudgedStatus } from "../board/swarm";
import { cardsOf, isOpen, type PhaseNode, type SwarmNode, withChildGroups } from "./nodes";

/** What the scheduler wants done next. It changes nothing itself, and hears the result as facts. */
export type Decision =
  | { kind: "open_phase"; phaseId: string }
  | { kind: "satisfy_phase"; phaseId: string; surplus: string[] }
  | { kind: "judge_swarm"; swarmId: string; verdict: JudgedStatus }
  | { kind: "check_branch"; swarmId: string }
  | { kind: "cancel_child"; cardId: string; reason: string }
  | { kind: "block_card"; cardId: string; question: string }
  | { kind: "resume_run"; cardId: string }
  | { kind: "start_card"; cardId: string };

/** What the state of a swarm's cards calls for, other than starting one. */
export function nextAdvance(node: SwarmNode): Decision | undefined {
  const { id: swarmId, status, finalCheck } = node.swarm;
  if (status === "draft" || status === "cancelled") return undefined;

  const satisfied = node.phases.find((phase) => isOpen(phase) && hasEnough(phase) && phase.phase.satisfiedAt === null);
  if (satisfied) {
    const surplus = satisfied.cards.filter(({ card }) => card.status !== "draft" && !hasEnded(card.status));
    return { kind: "satisfy_phase", phaseId: satisfied.phase.id, surplus: surplus.map(({ card }) => card.id) };
  }

  const due = duePhase(node);
  if (due && !isGated(due.phase)) return { kind: "open_phase", phaseId: due.phase.id };

  // Only a person ends a pause, unless there is nothing left to resume.
  const ofCards = verdictOf(node);
  if (status === "paused" && ofCards !== "done") return undefined;
  if (ofCards !== "running" && finalCheck === "due") return { kind: "check_branch", swarmId };
  const verdict = finalCheck === null ? ofCards : "running";
  return verdict === status ? undefined : { kind: "judge_swarm", swarmId, verdict };
}

/** The phase that order allows to open now. Its gate may still hold it. */
export function duePhase({ phases }: SwarmNode): PhaseNode | undefined {
  const next = phases.find((phase) => !isOpen(phase));
  if (!next?.phase.barrier) return next;
  return phases.every((earlier) => !isOpen(earlier) || isComplete(earlier)) ? next : undefined;
}

/** A cancelled card's processes must be gone too, or they could still be writing when the next phase begins. */
export function isComplete(node: PhaseNode): boolean {
  const { active, asking } = node.counts;
  return isOpen(node) && node.live + active + asking === 0 && !isHeldByLoss(node);
}

/** Whether failed or cancelled cards keep the phase from ever completing. */
export function isHeldByLoss({ phase, counts }: PhaseNode): boolean {
  if (counts.lost === 0 || phase.onFailure === "continue") return false;
  return phase.need === null || counts.done + counts.active + counts.asking < phase.need;
}

export function phaseStatus(node: PhaseNode): PhaseStatus {
  const { status, rehearsal } = node.swarm.swarm;
  if (isComplete(node)) return "done";
  if (status === "cancelled") return "cancelled";
  if (!isOpen(node)) return status !== "draft" && duePhase(node.swarm) === node ? "needs_you" : "waiting";
  if (node.moving > 0) return rehearsal?.status === "held" ? "needs_you" : "running";
  if (asksForPerson(node)) return "needs_you";
  return isHeldByLoss(node) && !(toleratesFailure(node.phase) && node.counts.active > 0) ? "failed" : "running";
}

function verdictOf(node: SwarmNode): JudgedStatus {
  if (node.phases.some((phase) => phase.moving > 0))
    return node.swarm.rehearsal?.status === "held" && node.live === 0 ? "needs_you" : "running";
  if (node.flagged.size > 0) return "needs_you";
  if (node.phases.every(isComplete)) return "done";
  const asking = node.phases.some(asksForPerson);
  return asking || duePhase(node) || waitsForDraft(node) ? "needs_you" : "failed";
}

function asksForPerson(phase: PhaseNode): boolean {
  return withChildGroups(phase).some(
    ({ counts, cards }) =>
      counts.asking > 0 ||
      (counts.active > 0 && cards.some(({ resting, hold }) => resting || hold?.kind === "reviews")),
  );
}

function waitsForDraft(node: SwarmNode): boolean {
  if (node.phases.every((phase) => phase.counts.draft === 0)) return false;
  const drafts = cardsOf(node).filter(({ standing }) => standing === "draft");
  return drafts.some(({ dependents }) =>
    dependents.some(({ swarm, standing }) => swarm === node && standing === "active"),
  );
}

function hasEnough({ phase, counts }: PhaseNode): boolean {
  return phase.need !== null && counts.done >= phase.need;
}
