import { z } from "zod";

export const waitingSchema = z
  .object({
    kind: z
      .enum([
        "answer",
        "permission",
        "budget",
        "attention",
        "conflict",
        "review",
        "profile",
        "approval",
        "failure",
        "blocked",
        "draft",
        "paused",
        "rehearsal",
        "rehearsal_failed",
        "shelved",
        "phase",
        "after",
        "sequence",
        "stopping",
        "retry",
        "deferred",
        "workers",
        "memory",
        "disk",
        "claim",
        "queue",
        "reviews",
        "owns",
        "conflict_turn",
        "dispatcher",
      ])
      .describe(
        "The first six are those of a card that itself needs a person. `profile`, `approval`, `failure`, `blocked` and `draft` name a root cause, which may be far upstream.",
      ),
    text: z.string().describe("Why the card is not moving, and what would move it."),
    cardId: z.string().optional().describe("The card that is the root cause. A `budget` without one is the swarm's."),
    phaseId: z.string().optional().describe("The phase whose gate is the root cause."),
    profile: z.string().optional().describe("The resting profile that is the root cause."),
    until: z.number().optional().describe("When the pause ends."),
  })
  .meta({ id: "Waiting" });

export type Waiting = z.infer<typeof waitingSchema>;
