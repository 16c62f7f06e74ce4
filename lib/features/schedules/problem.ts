import { Refusal, refuseFaults } from "../../board/refusal";
import { checkValues, type SavedPlan } from "../../board/saved-plan";
import type { Schedule } from "../../board/schedule";
import { shorten } from "../../board/words";
import { policyWith } from "../../config/project/merge";
import type { Call } from "../../operations/call";
import { planContext } from "../../operations/check-request";
import { projectInForce } from "../../operations/project/lookup";
import { requireWorkers } from "../../operations/staffing";
import { requireUsableModels } from "../../operations/usable-models";
import { checkPlan } from "../../plan/check-plan";
import { inherit } from "../../plan/inherit";
import { recordsOf } from "../../plan/records";
import { SAMPLE_ISSUE, withIssues } from "../saved-plans/source";

const REASON_CHARACTERS = 2000;

/** Why a schedule could not start now, as far as that can be told without asking git or GitHub. */
export function problemOf(
  { name, inputs }: Pick<Schedule, "name" | "inputs">,
  saved: SavedPlan,
  call: Call,
): string | null {
  const { current: config } = call.config;
  try {
    refuseFaults(checkValues(saved.inputs, inputs));
    const sound = checkPlan(saved.source ? withIssues(saved.plan, [SAMPLE_ISSUE]) : saved.plan, planContext(call));
    const draft = recordsOf(sound, "queued", { actor: { role: "schedule", name }, now: call.clock.now() });
    const project = projectInForce(draft.swarm, call);
    const { swarm, cards } = inherit(draft, project, config);
    const policy = policyWith(config, project);
    requireWorkers(cards, policy);
    requireUsableModels(swarm, cards, policy, call);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return reasonIn(error);
    throw error;
  }
}

/** Many cards may have the same fault. */
export function reasonIn({ faults, message }: Refusal): string {
  return shorten([...new Set(faults.map((fault) => fault.message))].join("\n") || message, REASON_CHARACTERS);
}
