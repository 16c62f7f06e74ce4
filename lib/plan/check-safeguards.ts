import { SIZES } from "../board/limits";
import type { Plan, PlannedCard } from "../board/plan";
import type { Fault, Path } from "../board/refusal";
import { objectionToSchema } from "./output-schema";

/** The keys by which a card's work is held to account. A faulty one would promise a safeguard that is not there. */
export function* checkSafeguards(card: PlannedCard, path: Path): Generator<Fault> {
  const fault = (key: string, message: string) => ({ path: [...path, key], message });
  if (card.check?.trim() === "") yield fault("check", '"check" is empty. Give it a command, or remove the key.');
  const objection = card.output && objectionToSchema(card.output);
  if (objection) yield fault("output", `"output" is not a JSON Schema: ${objection}.`);
  if (card.rounds !== undefined && typeof card.review !== "string") {
    yield fault("rounds", '"rounds" bounds a reviewing profile. Name one in "review", or remove the key.');
  }
  if ((card.owns?.length ?? 0) > SIZES.globsPerCard) {
    yield fault("owns", `"owns" has more than ${SIZES.globsPerCard} entries. Name directories, or use globs.`);
  }
  for (const glob of card.owns?.filter((each) => each === "!" || leavesDirectory(each.replace(/^!\s*/, ""))) ?? []) {
    yield fault(
      "owns",
      `"${glob}" cannot be owned. Give globs of what the card may change, within the swarm's directory.`,
    );
  }
}

export function* checkWorktreeKeys(plan: Plan): Generator<Fault> {
  for (const key of WORKTREE_KEYS) {
    if (plan[key] === undefined || workspaceAskedBy(plan) === "worktree") continue;
    yield { path: [key], message: `"${key}" is for worktrees. Set "workspace: worktree", or remove it.` };
  }
  for (const file of plan.copy?.filter((each) => leavesDirectory(each) || /(^|\/)\.git(\/|$)|^\.\/?$/i.test(each)) ??
    []) {
    yield {
      path: ["copy"],
      message: `"${file}" cannot be copied. Name a file or folder within the swarm's directory.`,
    };
  }
}

export const WORKTREE_KEYS = ["base", "setup", "copy"] as const;

export function workspaceAskedBy(plan: Plan): Plan["workspace"] {
  return plan.workspace ?? (WORKTREE_KEYS.some((key) => plan[key] !== undefined) ? "worktree" : undefined);
}

export function leavesDirectory(path: string): boolean {
  return /^[/~]|(^|\/)\.\.(\/|$)/.test(path);
}
