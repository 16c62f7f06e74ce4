import { Refusal } from "../../board/refusal";
import type { SavedPlan } from "../../board/saved-plan";
import { list } from "../../board/words";
import { type Call, change, type Handlers } from "../call";
import { refuseName } from "./unknown-name";

export const savedPlanHandlers = {
  listPlans: ({ board }, { store }) => ({
    plans: store.savedPlans.all().filter((plan) => board === undefined || plan.board === board),
  }),

  getPlan: ({ name }, call) => planNamed(name, call),

  deletePlan: ({ name }, call) =>
    change(call, (tx) => {
      const { board } = planNamed(name, call);
      const users = tx.store.schedules.all().flatMap((each) => (each.plan === name ? `"${each.name}"` : []));
      if (users.length > 0) {
        throw new Refusal("wrong_state", `The plan "${name}" is on a schedule. Delete ${list(users, 10)} first.`);
      }
      tx.store.savedPlans.remove(name);
      tx.record("plan.deleted", null, null, { name, board });
      return {};
    }),
} satisfies Partial<Handlers>;

export function planNamed(name: string, { store }: Call): SavedPlan {
  const advice = "The owner saves one with `muster plans save`.";
  return store.savedPlans.find(name) ?? refuseName("saved plan", name, store.savedPlans.all(), advice);
}
