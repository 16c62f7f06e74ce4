import type { Plan, PlannedCard } from "../../board/plan";
import type { Fault } from "../../board/refusal";
import { isMapping } from "../../config/document/check";

/* A plan with a `source` gets its issues as a first phase, ahead of any cards of its own. */

/** Stands in for the issues when the plan is saved, so that a plan with nobody to do them is refused then. */
export const SAMPLE_ISSUE: PlannedCard = { key: "an issue", title: "An issue" };

export function withIssues(plan: unknown, issues: PlannedCard[]): unknown {
  if (!isMapping(plan) || (plan.phases !== undefined && !Array.isArray(plan.phases))) return plan;
  const { phases, cards, ...settings } = plan;
  const first = { name: "Issues", cards: issues };
  if (phases) return { ...plan, phases: [first, ...phases] };
  return { ...settings, phases: [first, ...(cards ? [{ name: "Cards", cards }] : [])] };
}

export function withoutIssues({ phases = [], ...settings }: Plan): Plan {
  return phases.length > 1 ? { ...settings, phases: phases.slice(1) } : settings;
}

/** Gives a fault the place that it has in the plan as it was written. */
export function asWritten(fault: Fault, written: unknown): Fault {
  const [top, position, ...rest] = fault.path;
  if (top !== "phases" || typeof position !== "number") return fault;
  if (position === 0)
    return { path: ["source"], message: 'Nobody is named to do the issues. Give the plan a "profile".' };
  return { ...fault, path: isMapping(written) && written.phases ? [top, position - 1, ...rest] : rest };
}
