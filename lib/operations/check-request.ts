import { type Plan, planSchema } from "../board/plan";
import { Refusal } from "../board/refusal";
import { allowsBoard } from "../board/token";
import { check } from "../config/document/check";
import { policyOf } from "../config/policy";
import { checkPlan, type PlanContext, type SoundPlan, surroundingsOf } from "../plan/check-plan";
import type { Call, Services } from "./call";
import { requirePlanAllowed } from "./owner-only";
import { expectedProject, projectInForce, type Site } from "./project/lookup";
import { requireBoard, usualBoard } from "./rights";

/** The board as a plan is checked against it now. Only one that is about to start needs a trusted project file. */
export function planContext(services: Services, options: { draft?: boolean; starts?: boolean } = {}): PlanContext {
  const { draft = false, starts = !draft } = options;
  const { current: config } = services.config;
  const projectAt = (site: Site) => (starts ? projectInForce : expectedProject)(site, services);
  return { config, policy: policyOf(config), boards: services.store.boards.all(), draft, projectAt };
}

/** Checks a plan that the caller wrote: that it may ask for all of it, and that it is sound. */
export function checkRequestedPlan(input: unknown, context: PlanContext, call: Call): SoundPlan {
  if (call.actor.role === "owner") return checkPlan(input, context);
  // `muster run` always sends the directory that it was started in, but not every caller may choose a directory.
  const narrowed = {
    ...context,
    boards: context.boards.filter(({ name }) => allowsBoard(call.scope, name)),
    board: context.board ?? usualBoard(call),
    base: undefined,
    cwd: undefined,
    // A refusal about another directory's project file would reveal something about that directory.
    projectAt: (site: { dir: string | null; workspace: Plan["workspace"] }) =>
      context.boards.some(({ name, dir }) => dir === site.dir && allowsBoard(call.scope, name))
        ? context.projectAt?.(site)
        : undefined,
  };
  const requireAllowed = (plan: SoundPlan["plan"] | undefined) => {
    if (!plan) return;
    requireBoard(plan.board ?? narrowed.board, call);
    const { policy, profile, project } = surroundingsOf({ ...plan, dir: undefined }, narrowed);
    requirePlanAllowed(plan, { policy, profile, review: project?.settings.review || null }, call);
  };
  try {
    const sound = checkPlan(input, narrowed);
    requireAllowed(sound.plan);
    return sound;
  } catch (error) {
    // This is reported first. Fixing a forbidden key is wasted effort, and its fault could reveal which directories
    // exist.
    if (error instanceof Refusal && error.code === "bad_input") requireAllowed(check(planSchema, input).value);
    throw error;
  }
}
