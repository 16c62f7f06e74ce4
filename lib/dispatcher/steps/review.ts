import { z } from "zod";
import { oneOf, text } from "../../board/fields";
import type { Outcome } from "../../board/run";
import { REVIEW_VERDICTS } from "../../board/verification";

const verdictSchema = z.object({ verdict: oneOf(...REVIEW_VERDICTS), feedback: text().optional() });

const NO_VERDICT =
  'It gave no verdict. Its handoff needs the data {"verdict": "approve"} or {"verdict": "request_changes"}.';

/** Only a structured verdict counts: praise in prose approves nothing. */
export function verdictIn(outcome: Outcome): Outcome {
  if (outcome.kind !== "handed_off") return outcome;
  const { data } = verdictSchema.safeParse(outcome.handoff.data);
  if (!data) return { kind: "failed", error: NO_VERDICT };
  const feedback = data.feedback ?? outcome.handoff.summary;
  if (data.verdict === "approve") return { ...outcome, handoff: { ...outcome.handoff, summary: feedback } };
  return feedback.trim()
    ? { kind: "changes_requested", feedback }
    : { kind: "failed", error: "It asked for changes, and did not say which." };
}
