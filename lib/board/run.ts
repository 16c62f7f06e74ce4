import type { Block } from "./card";
import type { Config } from "./config";
import type { Handoff } from "./handoff";
import type { Profile } from "./profile";
import { sandboxOf } from "./sandbox";
import { STEPS } from "./steps";
import { list } from "./words";

export const RUN_PURPOSES = ["work", "review"] as const;
export const RUN_STAGES = ["setup", "working", "waiting", "checking", "merging"] as const;

/** How a run ended. Only `failed` uses up an attempt. A `final` failure uses up all the attempts that are left. */
export type Outcome =
  | { kind: "handed_off"; handoff: Handoff; merged?: true }
  | { kind: "changes_requested"; feedback: string }
  /** Unless it goes `toWorker`, a person is asked. */
  | { kind: "conflicted"; files: string[]; toWorker?: true }
  | { kind: "blocked"; on: Block; question: string }
  | { kind: "deferred"; reason: string; until?: number }
  | { kind: "failed"; error: string; final?: boolean }
  | { kind: "interrupted"; reason: string }
  | { kind: "cancelled" };

export const OUTCOME_KINDS = [
  "handed_off",
  "changes_requested",
  "conflicted",
  "blocked",
  "deferred",
  "failed",
  "interrupted",
  "cancelled",
] as const satisfies Outcome["kind"][];

/** One execution of a card by one worker. It is live until it has an outcome, and holds a slot unless it is waiting. */
export interface Run {
  id: string;
  swarmId: string;
  cardId: string;
  purpose: (typeof RUN_PURPOSES)[number];
  stage: (typeof RUN_STAGES)[number];
  attempt: number;
  profile: Profile;
  /** The policy that its swarm had when the run started. The swarm may have another by now. */
  policyId: string;
  /** While it is waiting: the cards that must end before it needs a slot again. */
  awaits: string[] | null;
  /** The name of the machine that claimed it from a queue. */
  machine: string | null;
  tokenHash: string;
  startedAt: number;
  endedAt: number | null;
  outcome: Outcome["kind"] | null;
  /** The error, question or reason that came with the outcome. */
  detail: string | null;
}

const SERVER_STAGES: string[] = Object.values(STEPS).flatMap(({ by, stage }) => (by === "server" ? stage : []));

/** Whether its worker has yet to hand off. */
export function hasWorker({ stage }: Pick<Run, "stage">): boolean {
  return !SERVER_STAGES.includes(stage);
}

/** Whether an external worker has the run now. Before and after that, the server runs its processes. */
export function isExternal({ profile, stage }: Run): boolean {
  return profile.kind === "external" && (stage === "working" || stage === "waiting");
}

export function detailOf(outcome: Outcome): string | null {
  switch (outcome.kind) {
    case "blocked":
      return outcome.question;
    case "changes_requested":
      return outcome.feedback;
    case "conflicted":
      return `Its work conflicts with work that was merged before it, in ${list(outcome.files, 20)}.`;
    case "failed":
      return outcome.error;
    case "deferred":
    case "interrupted":
      return outcome.reason;
    case "handed_off":
    case "cancelled":
      return null;
  }
}

/** Whether it is confined and will start a process. An agent with file tools alone, and no check, starts none. */
export function needsSandbox(
  run: Run,
  { setup, check: plans }: Record<"setup" | "check", string | null>,
  { mcpServers }: Config,
): boolean {
  const { kind, tools, check } = run.profile;
  const startsProcess = (tool: string) =>
    tool === "shell" || (mcpServers?.[tool]?.command !== undefined && mcpServers[tool].sandbox !== false);
  const hasProcesses =
    hasWorker(run) && (kind === "command" || kind === "acp" || tools.some(startsProcess) || setup !== null);
  return sandboxOf(run.profile) !== undefined && (hasProcesses || (check ?? plans) !== null);
}
