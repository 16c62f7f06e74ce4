import { z } from "zod";

export const VERIFICATION_KINDS = ["owns", "protect", "output", "check", "review", "merged"] as const;

/** One test of a handoff, by something other than its worker. */
export const verificationSchema = z
  .object({
    kind: z.enum(VERIFICATION_KINDS).describe("`merged` is the check, run again on the merged result."),
    by: z.string().describe("The command, or the reviewer's name. Empty for Muster's own tests."),
    passed: z.boolean(),
    text: z.string().describe("The end of the command's output, what was wrong, or the reviewer's words."),
    runId: z.string().describe("The run that made it or, for a person's review, the one that they reviewed."),
    commit: z.string().nullable().describe("In a worktree swarm, the commit that it tested."),
    at: z.number(),
  })
  .meta({ id: "Verification" });

export type Verification = z.infer<typeof verificationSchema>;

export const REVIEW_VERDICTS = ["approve", "request_changes"] as const;
