import { z } from "zod";
import { inMegabytes, SIZES } from "./limits";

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

export const TOO_LARGE = `is larger than ${inMegabytes(SIZES.handoffBytes)}. Put the bulk in a file, and name that in "artifacts".`;

/** Finishes the sentence "The handoff …", if it is past a limit. */
export function objectionToHandoff({ summary, data, artifacts = [] }: Partial<Handoff>): string | undefined {
  if (isTooDeep(data)) return `has "data" nested more than ${SIZES.dataDepth} deep. Flatten it.`;
  if (JSON.stringify([summary, data]).length > SIZES.handoffBytes) return TOO_LARGE;
  const tooMany = artifacts.length > SIZES.artifactsPerHandoff;
  return tooMany ? `names more than ${SIZES.artifactsPerHandoff} artifacts. Pack them into one archive.` : undefined;
}

/** JSON can be parsed from a far greater depth than it can be written to, and a handoff has to be stored. */
export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= SIZES.dataDepth || Object.values(value).some((item) => isTooDeep(item, depth + 1));
}
