import { isAbsolute, resolve } from "node:path";
import { type Board, DEFAULT_BOARD } from "../board/board";
import type { Config } from "../board/config";
import { SIZES } from "../board/limits";
import { NoPlace, type Place, type PlaceChoice, withChoice } from "../board/place";
import { type Plan, planSchema } from "../board/plan";
import type { Policy } from "../board/profile";
import type { Project } from "../board/project";
import { badInput, type Fault, Refusal } from "../board/refusal";
import { noSuch } from "../board/words";
import { check, isMapping, spelling } from "../config/document/check";
import { policyWith } from "../config/project/merge";
import { expandTilde, isDirectory } from "../system/files";
import { checkCard, checkProfileName } from "./check-card";
import { checkGraph, objectorToKeys } from "./check-graph";
import { checkWorktreeKeys, workspaceAskedBy } from "./check-safeguards";
import { type Layout, layOut } from "./layout";

/** What a plan is checked against. */
export interface PlanContext {
  config: Config;
  policy: Policy;
  boards: Board[];
  draft: boolean;
  /** Its cards need not say who does them, as a draft's need not. */
  unstaffed?: boolean;
  /** The board for a plan that names none. */
  board?: string;
  /** Where a relative `dir` starts from. */
  base?: string;
  /** The directory for a plan that names none, on a board that has none. */
  cwd?: string;
  /** Where the caller wants the cards to work, whatever the plan and the board say. */
  choice?: PlaceChoice;
  /** Finds the project file that bears on a swarm in this directory. Its profiles and named checks join `policy`. */
  projectAt?(site: { dir: string | null; workspace: Plan["workspace"] }): Project | undefined;
}

/** A plan with no faults, and with all that it left unsaid filled in. */
export interface SoundPlan extends Layout {
  plan: Plan;
  board: string;
  dir: string | null;
  namedBy: Place["namedBy"];
  /** Null also where it is left to the project file, which is read again when the swarm starts. */
  profile: string | null;
}

/** The keys that only a saved plan has, with the command that then starts it. */
const ONLY_WHEN_SAVED = { inputs: "muster start NAME --input KEY=VALUE", source: "muster start NAME" };

/** Checks a plan whole. Throws a refusal that lists every fault. */
export function checkPlan(input: unknown, context: PlanContext): SoundPlan {
  if (typeof input !== "object" || Array.isArray(input)) {
    throw badInput([
      { path: [], message: 'A plan must be a set of "key: value" lines, with its cards under "cards".' },
    ]);
  }
  refuseIfHuge(input);
  for (const [key, start] of Object.entries(ONLY_WHEN_SAVED)) {
    const message = `Only a saved plan takes "${key}". Run \`muster plans save NAME FILE\`, then \`${start}\`.`;
    if (input && key in input) throw badInput([{ path: [key], message }]);
  }
  const { value: written, faults } = check(planSchema, input);
  if (!written || faults.some(({ path }) => path.length === 0)) throw badInput(faults);
  const plan = withChoice(written, context.choice);

  const { board, dir, project, policy, profile, review } = surroundingsOf(plan, context);
  const layout = layOut(plan);
  const draft = context.draft || !!context.unstaffed;
  const objectionToKey = objectorToKeys(() => layout.byKey.keys());
  const { topology, workspace } = plan;
  const cardContext = { ...context, policy, profile, draft, topology, review, workspace, objectionToKey };

  // A card or phase with a malformed part is skipped, or it would also be blamed for lacking that part.
  const malformed = new Set(faults.flatMap(({ path }) => [path, path.slice(0, -1)]).map((path) => path.join()));
  const ofMeaning = [
    ...checkTop(plan, board, context),
    ...checkDirectory(plan, dir),
    ...checkWorktreeKeys(plan),
    ...checkProfileName(profile, ["profile"], policy),
    ...checkProfileName(typeof review === "string" ? review : null, ["review"], policy),
    ...layout.cards.flatMap((card) => [...checkCard(card, card.path, cardContext)]),
    ...checkGraph(layout, context.draft),
  ];
  const all = faults.concat(ofMeaning.filter(({ path }) => !malformed.has(path.join())));
  if (!board || all.length > 0) throw badInput(all);
  if (context.choice?.requirePlace && dir === null && workspace !== "scratch") throw new NoPlace();
  return {
    ...layout,
    plan,
    board: board.name,
    dir,
    namedBy: written.dir !== undefined || written.workspace === "scratch" ? "plan" : board.dir ? "board" : null,
    profile: project?.settings.profile ? (plan.profile ?? null) : profile,
  };
}

/** An exported plan names the board that it came from, which outranks the one that it is given to. */
export function warnOfOtherBoard({ board }: SoundPlan, given: string | undefined): string[] {
  if (given === undefined || given === board) return [];
  return [
    `The plan names the board "${board}", so it goes there and not on "${given}". To change that, remove its "board", and any "dir".`,
  ];
}

/** Where a plan would run, with the policy there, and the profile and review of its cards that name none. */
export function surroundingsOf(plan: Plan, context: PlanContext) {
  const board = context.boards.find(({ name }) => name === (plan.board ?? context.board ?? DEFAULT_BOARD));
  const { workspace } = plan;
  const place = directoryOf(plan, board, context);
  const project = context.projectAt?.({ dir: place, workspace });
  return {
    board,
    // A scratch swarm has no use for a directory that it did not name, except to find its project by.
    dir: workspace === "scratch" && plan.dir === undefined && !project ? null : place,
    project,
    policy: project ? policyWith(context.config, project) : context.policy,
    profile: plan.profile ?? project?.settings.profile ?? board?.profile ?? null,
    review: plan.review ?? project?.settings.review,
  };
}

/** Counts before anything else looks at the cards, so that too many are refused at once. */
export function refuseIfHuge(input: unknown): void {
  const listAt = (value: unknown, key: string): unknown[] => {
    const entries = isMapping(value) ? Object.entries(value) : [];
    const items = entries.find(([written]) => spelling(written) === key)?.[1];
    return Array.isArray(items) ? items : [];
  };
  const phases = listAt(input, "phases");
  const cards = [input, ...phases].reduce((total: number, holder) => total + listAt(holder, "cards").length, 0);
  for (const [noun, size, most] of [
    ["phases", phases.length, SIZES.phasesPerSwarm],
    ["cards", cards, SIZES.cardsPerSwarm],
  ] as const) {
    if (size <= most) continue;
    const [has, limit] = [size, most].map((number) => number.toLocaleString("en"));
    throw new Refusal("too_large", `The plan has ${has} ${noun}, and the limit is ${limit}. Split it into several.`);
  }
}

function* checkTop(plan: Plan, board: Board | undefined, { boards, board: given }: PlanContext): Generator<Fault> {
  if (plan.phases && plan.cards) {
    yield { path: ["cards"], message: 'The plan has both "phases" and "cards". Move these cards into a phase.' };
  }
  if (plan.phases?.length === 0) yield { path: ["phases"], message: "The plan has no phases. List at least one." };
  if (!board) {
    const message = noSuch("board", plan.board ?? given ?? "", boards, "New boards are made in the web app.");
    yield { path: ["board"], message };
  }
}

export function directoryOf(
  plan: Plan,
  board: Board | undefined,
  { base, cwd }: Pick<PlanContext, "base" | "cwd">,
): string | null {
  if (plan.dir === undefined) return board?.dir ?? cwd ?? null;
  const dir = expandTilde(plan.dir);
  const start = base ?? board?.dir;
  return isAbsolute(dir) ? resolve(dir) : start && isAbsolute(start) ? resolve(start, dir) : dir;
}

export function* checkDirectory(plan: Plan, dir: string | null): Generator<Fault> {
  if (dir === null) {
    if ((workspaceAskedBy(plan) ?? "scratch") === "scratch") return;
    yield { path: ["workspace"], message: 'This workspace needs a directory. Set "dir", or use "scratch".' };
  } else if (!isAbsolute(dir)) {
    yield { path: ["dir"], message: `"${dir}" is relative, and the board has no directory. Give the whole path.` };
  } else if (!isDirectory(dir)) {
    yield { path: ["dir"], message: `There is no directory ${dir}. Create it, or correct the path.` };
  }
}
