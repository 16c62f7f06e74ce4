import type { Change } from "./event";
import { Refusal } from "./refusal";

export const PHASE_MODES = ["parallel", "sequential"] as const;

export const FAILURE_RULES = ["stop", "continue"] as const;
export const PHASE_STATUSES = ["waiting", "needs_you", "running", "failed", "done", "cancelled"] as const;
export type PhaseStatus = (typeof PHASE_STATUSES)[number];

export interface Phase {
  id: string;
  swarmId: string;
  position: number;
  name: string;
  mode: (typeof PHASE_MODES)[number];
  workers: number | null;
  need: number | null;
  barrier: boolean;
  /** It has a gate, which a person opens. */
  approve: boolean;
  onFailure: (typeof FAILURE_RULES)[number];
  approvedAt: number | null;
  /** Once set it stays set: a retry or a new card never closes a phase. */
  openedAt: number | null;
  /** When `need` was met and the cards left over were cancelled. */
  satisfiedAt: number | null;
}

export function isGated(phase: Phase): boolean {
  return phase.approve && phase.approvedAt === null;
}

/** Whether the phase goes on past a card that failed. */
export function toleratesFailure(phase: Phase): boolean {
  return phase.onFailure === "continue" || phase.need !== null;
}

export function approvePhase(phase: Phase, now: number): Change<Phase> {
  if (!phase.approve) throw new Refusal("wrong_state", `The phase "${phase.name}" has no gate; it opens by itself.`);
  if (!isGated(phase)) throw new Refusal("wrong_state", `The phase "${phase.name}" is already approved.`);
  return { next: { ...phase, approvedAt: now }, type: "phase.approved" };
}

export function openPhase(phase: Phase, now: number): Change<Phase> {
  return { next: { ...phase, openedAt: now }, type: "phase.opened" };
}

export function satisfyPhase(phase: Phase, now: number): Change<Phase> {
  return { next: { ...phase, satisfiedAt: now }, type: "phase.satisfied" };
}
