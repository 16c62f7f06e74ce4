import { planSchema } from "../board/plan";
import { Refusal } from "../board/refusal";
import { allowsBoard } from "../board/token";
import { check } from "../config/document/check";
import { policyOf } from "../config/policy";
import { checkPlan, type PlanContext, type SoundPlan } from "../plan/check-plan";
import type { Call, Services } from "./call";
import { requirePlanAllowed } from "./owner-only";
import { requireBoard, usualBoard } from "./rights";

/** The board as a plan is checked against it now. */
export function planContext({ config: { current: config }, store }: Services, policy = policyOf(config)): PlanContext {
  return { config, policy, boards: store.boards.all(), draft: false };
}

/** Checks a plan that the caller wrote: that it may ask for all of it, and that it is sound. */
export function checkRequestedPlan(input: unknown, context: PlanContext, call: Call): SoundPlan {
  if (call.actor.role === "owner") return checkPlan(input, context);
  // `muster run` always sends where it was started, which is not for just anyone to choose.
  const narrowed = {
    ...context,
    boards: context.boards.filter(({ name }) => allowsBoard(call.scope, name)),
    board: context.board ?? usualBoard(call),
    base: undefined,
    cwd: undefined,
  };
  const requireAllowed = (plan: SoundPlan["plan"] | undefined) => {
    if (!plan) return;
    const board = plan.board ?? narrowed.board;
    requireBoard(board, call);
    const profile = narrowed.boards.find(({ name }) => name === board)?.profile ?? null;
    requirePlanAllowed(plan, { policy: narrowed.policy, profile }, call);
  };
  try {
    const sound = checkPlan(input, narrowed);
    requireAllowed(sound.plan);
    return sound;
  } catch (error) {
    // Said first: mending a forbidden key is wasted effort, and its fault could tell what directories exist.
    if (error instanceof Refusal && error.code === "bad_input") requireAllowed(check(planSchema, input).value);
    throw error;
  }
}
