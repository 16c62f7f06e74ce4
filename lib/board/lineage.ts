import { z } from "zod";

/** Records how a swarm's plan and the project file were combined, where the swarm's own fields cannot show it. */
export const lineageSchema = z.object({
  declined: z.array(z.string()).describe("The keys that its plan set to nothing, and so does not inherit."),
  unreviewed: z.array(z.string()).describe("The keys of the cards that its plan gave `review: false`."),
  inherited: z.record(z.string(), z.unknown()).describe("What it took from the project file when it started."),
  inPlace: z
    .literal(true)
    .optional()
    .describe("Its plan asked for `workspace: dir`, which is otherwise only a default."),
});

export type Lineage = z.infer<typeof lineageSchema>;
