import { Refusal } from "../../board/refusal";
import type { SavedPlan, SavedPlanSummary } from "../../board/saved-plan";
import { allowsBoard } from "../../board/token";
import { refuseName } from "../../board/unknown-name";
import { list } from "../../board/words";
import { type Call, change, type Handlers } from "../../operations/call";
import { requireBoard } from "../../operations/rights";
import { keepInTrash } from "../../operations/trash";

export const savedPlanHandlers = {
  listPlans: ({ board }, call) => ({
    plans: plansSeenBy(call).filter((plan) => board === undefined || plan.board === board),
  }),

  getPlan: ({ name }, call) => planNamed(name, call),

  deletePlan: ({ name }, call) =>
    change(call, (tx) => {
      const plan = planNamed(name, call);
      const users = tx.store.schedules.all().flatMap((each) => (each.plan === name ? `"${each.name}"` : []));
      if (users.length > 0) {
        const noun = users.length > 1 ? "schedules" : "schedule";
        throw new Refusal("wrong_state", `The plan "${name}" is in use. First delete the ${noun} ${list(users, 10)}.`);
      }
      keepInTrash(tx, { kind: "plan", plan }, { name });
      tx.write.savedPlans.remove(name);
      tx.record("plan.deleted", null, null, { name, board: plan.board });
      return {};
    }),
} satisfies Partial<Handlers>;

export function planNamed(name: string, call: Call): SavedPlan {
  const advice = "The owner saves one with `muster plans save`.";
  const plan = call.store.savedPlans.find(name) ?? refuseName("saved plan", name, plansSeenBy(call), advice);
  requireBoard(plan.board, call);
  return plan;
}

export function plansSeenBy({ store, scope }: Call): SavedPlanSummary[] {
  return store.savedPlans.all().filter(({ board }) => allowsBoard(scope, board));
}
