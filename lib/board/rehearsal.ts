import { z } from "zod";

export const rehearsedSchema = z
  .object({
    command: z.string(),
    role: z.enum(["setup", "plan", "cards"]).describe("The setup, the plan's check, or a check that cards share."),
    passed: z.boolean(),
    seconds: z.number(),
    peakBytes: z.number().describe("The most memory that it was seen to take."),
    tests: z.number().optional().describe("How many tests passed, where its runner says."),
    error: z.string().nullable().describe("How it failed, with the part of its output that says why."),
    holds: z.boolean().describe("This failure would waste the cards' work, so it holds the swarm."),
  })
  .meta({ id: "Rehearsed" });

export const rehearsalSchema = z
  .object({
    status: z.enum(["running", "passed", "held", "waived"]).describe("While `running` or `held`, no card starts."),
    results: z.array(rehearsedSchema),
  })
  .meta({ id: "Rehearsal" });

export type Rehearsed = z.infer<typeof rehearsedSchema>;
/** A trial of the setup and the checks on the base, before any agent is paid. */
export type Rehearsal = z.infer<typeof rehearsalSchema>;

export function holdsCards(rehearsal: Rehearsal | null): boolean {
  return rehearsal?.status === "running" || rehearsal?.status === "held";
}

/** Why a swarm is held, with the output, or empty text. */
export function whyHeld(rehearsal: Rehearsal | null): string {
  const failures = rehearsal?.status === "held" ? rehearsal.results.filter(({ holds }) => holds) : [];
  return failures.map(({ error }) => error).join("\n\n");
}
