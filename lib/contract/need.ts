import { z } from "zod";

/** One thing that waits for a person. */
export const needSchema = z
  .object({
    kind: z.enum([
      "flag",
      "rehearsal",
      "gate",
      "question",
      "permission",
      "budget",
      "attention",
      "review",
      "conflict",
      "profile",
      "failure",
      "draft",
      "pull_request",
    ]),
    cancelled: z.boolean().describe("True for a `failure` whose card was cancelled, and did not fail."),
    swarm: z.object({ id: z.string(), title: z.string(), board: z.string(), loose: z.boolean() }),
    phaseId: z.string().nullable().describe("Set for a gate."),
    cardId: z
      .string()
      .nullable()
      .describe("Null for a gate, a profile, a rehearsal, a pull request, and the budget of a whole swarm."),
    title: z.string().describe("The name of the phase or the resting profile, or else the card's title."),
    text: z.string(),
    holdsUp: z.number().describe("How many queued cards wait because of it. Each counts toward one need only."),
  })
  .meta({ id: "Need" });

export type Need = z.infer<typeof needSchema>;
