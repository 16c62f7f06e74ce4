import type { Budget } from "./budget";
import type { Actor, Change } from "./event";
import type { Lineage } from "./lineage";
import { Refusal } from "./refusal";
import type { Rehearsal, Rehearsed } from "./rehearsal";
import type { Prunable, Pruned } from "./retention";
import type { SandboxSetting } from "./sandbox";

export const SWARM_STATUSES = ["draft", "running", "paused", "needs_you", "failed", "done", "cancelled"] as const;
export type SwarmStatus = (typeof SWARM_STATUSES)[number];

/** What a person is told. A swarm that is `stopped` has the status `failed`, though only cancelled cards hold it. */
export const SWARM_STANDINGS = [...SWARM_STATUSES, "stopped"] as const;
export type SwarmStanding = (typeof SWARM_STANDINGS)[number];

/** A swarm with one of these statuses has nothing left to do, unless a person retries a card. */
export const OVER: SwarmStatus[] = ["failed", "done", "cancelled"];

/** The statuses that follow from the state of a swarm's cards, as opposed to those that a person sets. */
export type JudgedStatus = "running" | "needs_you" | "failed" | "done";

export const WORKSPACES = ["dir", "scratch", "worktree"] as const;

export const TOPOLOGIES = ["centralized", "hybrid"] as const;

export interface Repository {
  /** The root of the user's checkout, and the path from there to the swarm's directory. */
  root: string;
  prefix: string;
  /** The commit that the swarm's branch is cut from, and the local branch that had it, if any. */
  commit: string;
  branch: string | null;
  /** The latest of that branch's commits that the swarm was asked to bring in. */
  updatedTo?: string;
  /** For a loose card, the work of other swarms that its branch began with. */
  builtOn?: { cardId: string; commit: string }[];
  /** Git has no identity here, so commits get Muster's. */
  anonymous: boolean;
  /** What the commit's files take on a disk, if git could tell. */
  checkoutBytes?: number;
}

export interface Swarm extends Budget {
  id: string;
  board: string;
  title: string;
  goal: string | null;
  status: SwarmStatus;
  /** The hidden swarm around a single loose card. */
  loose: boolean;
  dir: string | null;
  /** Null for a draft that leaves the choice to its start. */
  workspace: (typeof WORKSPACES)[number] | null;
  /** These fields hold the plan's keys of the same names. */
  base: string | null;
  setup: string | null;
  copy: string[];
  check: string | null;
  protect: string[];
  holdout: string[];
  rehearse: boolean | null;
  review: true | string | null;
  sandbox: SandboxSetting | null;
  /** Set when a worktree swarm starts. */
  repository: Repository | null;
  rehearsal: Rehearsal | null;
  /** Work has been merged since all its checks last ran on its branch. They run again before it settles. */
  finalCheck: "due" | "running" | null;
  lineage: Lineage | null;
  /** Cards have been dropped, and their commits are still to be taken off its branch. */
  rebuilding: boolean;
  topology: (typeof TOPOLOGIES)[number];
  profile: string | null;
  workers: number | null;
  /** Outranks `delegation.sequential` in the config and on a profile. */
  sequential: boolean | null;
  /** Null until it starts. */
  policyId: string | null;
  createdBy: Actor;
  /** The values that a saved plan was started with. Commands get them as environment variables, and no other way. */
  inputs: Record<string, string>;
  warnings: string[];
  createdAt: number;
  startedAt: number | null;
  settledAt: number | null;
  /** A shelved swarm is out of the lists and the scheduler, and can be read but not changed. */
  shelvedAt: number | null;
  pruned: Pruned | null;
}

export function branchOf({ id }: Pick<Swarm, "id">): string {
  return `muster/${id}`;
}

export function isSettled(status: SwarmStatus): boolean {
  return status !== "draft" && status !== "running" && status !== "paused";
}

/** Whether its cards may start. A settled swarm counts, because a retry or an answer revives it. */
export function isGoing(status: SwarmStatus): boolean {
  return status !== "draft" && status !== "paused" && status !== "cancelled";
}

export function startSwarm(swarm: Swarm, policyId: string, now: number): Change<Swarm> {
  if (swarm.status !== "draft") refuse(swarm, "Only a draft can be started.");
  return { next: { ...swarm, status: "running", policyId, startedAt: now }, type: "swarm.started" };
}

export function pauseSwarm(swarm: Swarm): Change<Swarm> {
  if (!isGoing(swarm.status) || swarm.status === "done") refuse(swarm, "There is nothing to pause.");
  return { next: { ...swarm, status: "paused", settledAt: null }, type: "swarm.paused" };
}

export function resumeSwarm(swarm: Swarm): Change<Swarm> {
  if (swarm.status !== "paused") refuse(swarm, "Only a paused swarm can be resumed.");
  return { next: { ...swarm, status: "running" }, type: "swarm.resumed" };
}

export function cancelSwarm(swarm: Swarm, now: number): Change<Swarm> {
  if (swarm.status === "done" || swarm.status === "cancelled") refuse(swarm, "There is nothing to cancel.");
  return { next: { ...swarm, status: "cancelled", settledAt: now }, type: "swarm.cancelled" };
}

export function reviveSwarm(swarm: Swarm): Change<Swarm> {
  if (swarm.policyId === null) refuse(swarm, "It never started, so submit its plan again.");
  return { next: { ...swarm, status: "running", settledAt: null }, type: "swarm.revived" };
}

export function fundSwarm(swarm: Swarm, budget: Budget): Change<Swarm> {
  return { next: { ...swarm, ...budget }, type: "swarm.funded", data: { ...budget } };
}

export function adoptPolicy(swarm: Swarm, policyId: string): Change<Swarm> {
  if (swarm.policyId === null) refuse(swarm, "It takes up the config when it starts.");
  return { next: { ...swarm, policyId }, type: "swarm.adopted_config" };
}

export function judgeSwarm(swarm: Swarm, verdict: JudgedStatus, standing: SwarmStanding, now: number): Change<Swarm> {
  if (verdict === "running") return reviveSwarm(swarm);
  const data = { status: verdict, standing };
  return { next: { ...swarm, status: verdict, settledAt: now }, type: "swarm.settled", data };
}

export function rehearseSwarm(swarm: Swarm): Change<Swarm> {
  return { next: { ...swarm, rehearsal: { status: "running", results: [] } }, type: "swarm.rehearsing" };
}

export function endRehearsal(swarm: Swarm, results: Rehearsed[]): Change<Swarm> {
  const status = results.some(({ holds }) => holds) ? "held" : "passed";
  return { next: { ...swarm, rehearsal: { status, results } }, type: "swarm.rehearsed", data: { status } };
}

export function waiveRehearsal(swarm: Swarm): Change<Swarm> {
  const rehearsal = { status: "waived" as const, results: swarm.rehearsal?.results ?? [] };
  return { next: { ...swarm, rehearsal }, type: "swarm.rehearsed", data: { status: rehearsal.status } };
}

export function beginFinalCheck(swarm: Swarm): Change<Swarm> {
  return { next: { ...swarm, finalCheck: "running" }, type: "swarm.checking" };
}

export function endFinalCheck(swarm: Swarm, broken: string[]): Change<Swarm> {
  return { next: { ...swarm, finalCheck: null }, type: "swarm.checked", data: { broken } };
}

export function beginRebuild(swarm: Swarm): Change<Swarm> {
  return { next: { ...swarm, rebuilding: true, finalCheck: "due" }, type: "swarm.rebuilding" };
}

/** `kept` is the ref that has the branch as it was. */
export function endRebuild(swarm: Swarm, kept?: string): Change<Swarm> {
  return { next: { ...swarm, rebuilding: false }, type: "swarm.rebuilt", data: { kept } };
}

export function isShelvable({ status, shelvedAt }: Pick<Swarm, "status" | "shelvedAt">): boolean {
  return shelvedAt === null && OVER.includes(status);
}

export function shelveSwarm(swarm: Swarm, now: number): Change<Swarm> {
  if (swarm.shelvedAt !== null) throw new Refusal("wrong_state", `The swarm "${swarm.title}" is shelved already.`);
  if (!isShelvable(swarm)) refuse(swarm, "Let it finish or cancel it, then shelve it.");
  return { next: { ...swarm, shelvedAt: now }, type: "swarm.shelved" };
}

export function unshelveSwarm(swarm: Swarm): Change<Swarm> {
  if (swarm.shelvedAt === null) throw new Refusal("wrong_state", `The swarm "${swarm.title}" is not shelved.`);
  return { next: { ...swarm, shelvedAt: null }, type: "swarm.unshelved" };
}

export function markPruned(swarm: Swarm, what: Prunable, now: number): Change<Swarm> {
  return { next: { ...swarm, pruned: { ...swarm.pruned, [what]: now } }, type: "swarm.pruned", data: { what } };
}

function refuse(swarm: Swarm, advice: string): never {
  const state = swarm.status === "needs_you" ? "waiting for a person" : swarm.status;
  throw new Refusal("wrong_state", `The swarm "${swarm.title}" is ${state}. ${advice}`);
}
