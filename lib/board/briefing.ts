import { z } from "zod";
import { handoffSchema } from "./handoff";

const inputSchema = z.object({
  from: z.string().describe("The key of the card that it came from."),
  status: z.enum(["done", "failed", "cancelled"]).describe("Unless it is done, the summary says what went wrong."),
  ...handoffSchema.shape,
});

/** Exactly what a run was given. */
export const briefingSchema = z
  .object({
    goal: z.string().nullable(),
    card: z.object({ id: z.string(), key: z.string(), title: z.string(), prompt: z.string().nullable() }),
    inputs: z.array(inputSchema),
    attempts: z.array(z.object({ error: z.string() })),
    feedback: z.array(z.string()),
  })
  .meta({ id: "Briefing" });

export type Briefing = z.infer<typeof briefingSchema>;
export type Input = z.infer<typeof inputSchema>;
