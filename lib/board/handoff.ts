import { z } from "zod";

export const handoffSchema = z
  .object({
    summary: z.string(),
    data: z.unknown().describe("Any JSON, or null."),
    artifacts: z.array(z.string()).describe("Paths of Muster's own copies of the files."),
  })
  .meta({ id: "Handoff" });

export type Handoff = z.infer<typeof handoffSchema>;

export function handoffOf(summary: string): Handoff {
  return { summary, data: null, artifacts: [] };
}
