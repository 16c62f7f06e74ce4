import { badInput } from "../../lib/board/refusal";
import { readSource } from "../../lib/config/document/source";
import { policyOf } from "../../lib/config/policy";
import { checkPlan } from "../../lib/plan/check-plan";

const config = { profiles: { researcher: { command: "true" } } };
const boards = ["default", "ops"].map((name) => ({ name, dir: null, profile: null, createdAt: 0 }));

export function sound(plan, more = {}) {
  const value = typeof plan === "string" ? readSource(plan).value : plan;
  return checkPlan(value, { config, policy: policyOf(config), boards, draft: false, ...more });
}

/** The lines that `muster run plan.yaml` would print about this text. */
export function faultsOf(text) {
  let source: ReturnType<typeof readSource> | undefined;
  try {
    source = readSource(text, "plan.yaml");
    sound(source.value);
    return [];
  } catch (error) {
    if (!error.faults) throw error;
    const located = source && error.faults.length > 0 ? badInput(source.locate(error.faults), "plan.yaml") : error;
    return located.message.split("\n");
  }
}
