/** What a live run can wait for. `slot` means that its children have ended, and it needs a worker slot to continue. */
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

/** `tool` is the worker's own work: an agent's tool call, or a whole command. */
export const TOOL_KINDS = ["tool", "check", "setup"] as const;

export interface Span {
  kind: RunWait | (typeof TOOL_KINDS)[number];
  start: number;
  end: number;
}

/** The measurements of a run that cannot be derived from anything else. They are kept in memory, and stored when the run ends. */
export interface Ledger {
  spans: Span[];
  /** The peak memory of the run's processes, and of all its swarm's processes while it ran. Null if no sample was taken. */
  peakBytes: number | null;
  swarmPeakBytes: number | null;
  /** One of the run's processes was still alive when Muster gave up on ending it. */
  survivors: boolean;
}

/** What a subject's due cards waited for, from `at` until the next holdup with the same subject. */
export interface Holdup {
  /** Null for the queue that all loose cards share. */
  swarmId: string | null;
  /** A card's id, a `queueName`, or `WHOLE_SWARM`. */
  subject: string;
  cause: HoldupCause | null;
  at: number;
}

/** The subject of a holdup that affects every card of a swarm. */
export const WHOLE_SWARM = "*";

/** Cards that are under the same worker limits wait for the same thing, so one record serves them all. */
export function queueName(phaseId: string | null, profile: string | null): string {
  return `${phaseId ?? ""}/${profile ?? ""}`;
}
