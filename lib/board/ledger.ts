/** What a live run can wait for. `slot` is a worker to go on with, after its children have ended. */
export const RUN_WAITS = [
  "children",
  "message",
  "slot",
  "tool_limit",
  "endpoint_limit",
  "endpoint_rest",
  "budget",
  "permission",
  "merge_queue",
] as const;
export type RunWait = (typeof RUN_WAITS)[number];

/** What the scheduler can keep a due card waiting for. */
export const HOLDUPS = [
  "server_limit",
  "swarm_limit",
  "phase_limit",
  "profile_limit",
  "review_limit",
  "memory",
  "disk",
  "owns",
  "profile_rest",
  "claim",
  "machine",
  "stopping",
  "dispatcher",
  "off",
] as const;
export type HoldupCause = (typeof HOLDUPS)[number];

/** `tool` is a worker's own: an agent's tool call, or the whole of a command. */
export const TOOL_KINDS = ["tool", "check", "setup"] as const;

export interface Span {
  kind: RunWait | (typeof TOOL_KINDS)[number];
  start: number;
  end: number;
}

/** What was measured of a run and can be derived from nothing else. It is kept in memory, and stored with the run's end. */
export interface Ledger {
  spans: Span[];
  /** Of its own processes, and of all its swarm's at one moment while it ran. Null if no sample caught it. */
  peakBytes: number | null;
  swarmPeakBytes: number | null;
  /** A process of its was still there when Muster gave up on ending it. */
  survivors: boolean;
}

/** From `at` until the next with the same subject, this is what the subject's due cards waited for. */
export interface Holdup {
  /** Null for the queue that all loose cards share. */
  swarmId: string | null;
  /** A card's id, a `queueName`, or `WHOLE_SWARM`. */
  subject: string;
  cause: HoldupCause | null;
  at: number;
}

/** The subject of what holds all the cards of a swarm. */
export const WHOLE_SWARM = "*";

/** Cards that are under the same worker limits wait for the same thing, so one record serves them all. */
export function queueName(phaseId: string | null, profile: string | null): string {
  return `${phaseId ?? ""}/${profile ?? ""}`;
}
