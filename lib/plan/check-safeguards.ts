import { SIZES } from "../board/limits";
import type { Plan, PlannedCard } from "../board/plan";
import type { Fault, Path } from "../board/refusal";
import { objectionToSchema } from "./output-schema";

/** Checks the keys that verify a card's work. A faulty key would promise a safeguard that does not exist. */
export function* checkSafeguards(
  card: PlannedCard,
  path: Path,
  review: PlannedCard["review"] | null = card.review,
): Generator<Fault> {
  const fault = (key: string, message: string) => ({ path: [...path, key], message });
  if (card.check?.trim() === "") yield fault("check", '"check" is empty. Give it a command, or remove the key.');
  const objection = card.output && objectionToSchema(card.output);
  if (objection) yield fault("output", `"output" is not a JSON Schema: ${objection}.`);
  if (card.rounds !== undefined && typeof review !== "string") {
    yield fault("rounds", '"rounds" applies only to a reviewing profile. Name one in "review", or remove the key.');
  }
  if (card.owns) yield* checkGlobs("owns", card.owns, path);
  if (card.protect) yield* checkGlobs("protect", card.protect, path);
}

export function* checkWorktreeKeys(plan: Plan): Generator<Fault> {
  for (const key of WORKTREE_KEYS) {
    if (plan[key] !== undefined && workspaceAskedBy(plan) !== "worktree") yield forWorktrees(key, []);
  }
  yield* checkGlobs("protect", plan.protect, []);
  for (const key of ["copy", "holdout"] as const) {
    for (const file of plan[key]?.filter((each) => leavesDirectory(each) || IN_GIT_OR_ALL.test(each)) ?? []) {
      const verb = key === "copy" ? "copied" : "held out";
      yield {
        path: [key],
        message: `"${file}" cannot be ${verb}. Name a file or folder within the swarm's directory.`,
      };
    }
  }
}

export function forWorktrees(key: string, path: Path): Fault {
  return { path: [...path, key], message: `"${key}" is for worktrees. Set "workspace: worktree", or remove it.` };
}

const IN_GIT_OR_ALL = /(^|\/)\.git(\/|$)|^\.\/?$/i;

export const WORKTREE_KEYS = ["base", "setup", "copy", "protect", "holdout"] as const;

export function workspaceAskedBy(plan: Plan): Plan["workspace"] {
  if (plan.workspace) return plan.workspace;
  const protects = [plan, ...(plan.phases ?? [])].some((holder) => holder?.cards?.some((card) => card?.protect));
  return protects || WORKTREE_KEYS.some((key) => plan[key] !== undefined) ? "worktree" : undefined;
}

export function leavesDirectory(path: string): boolean {
  return /^[/~]|(^|\/)\.\.(\/|$)/.test(path);
}

function* checkGlobs(key: "owns" | "protect", globs: string[] = [], holder: Path): Generator<Fault> {
  const path = [...holder, key];
  if (globs.length > SIZES.globsPerCard)
    yield { path, message: `"${key}" has more than ${SIZES.globsPerCard} entries. Name directories, or use globs.` };
  const [verb, may] = key === "owns" ? ["owned", "the card may"] : ["protected", "may not"];
  for (const glob of globs.filter((each) => each === "!" || leavesDirectory(each.replace(/^!\s*/, ""))))
    yield {
      path,
      message: `"${glob}" cannot be ${verb}. Give globs of what ${may} change, within the swarm's directory.`,
    };
}
