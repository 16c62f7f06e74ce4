import { z } from "zod";
import { duration } from "./fields";

/** What retention takes from an old swarm. Its cards, handoffs, artifacts and spending always stay. */
export const PRUNABLE = ["logs", "events", "workspaces"] as const;
export type Prunable = (typeof PRUNABLE)[number];

/** When each was last taken. */
export const prunedSchema = z.partialRecord(z.enum(PRUNABLE), z.number());
export type Pruned = z.infer<typeof prunedSchema>;

const DAY_SECONDS = 24 * 3600;

function ages(age: z.ZodType<number>) {
  return z.strictObject({
    shelve: age.optional().describe("The age at which a finished swarm is shelved."),
    logs: age.optional().describe("The age at which a swarm's transcripts, briefings and conversations are deleted."),
    events: age.optional().describe("The age at which the events about a swarm's cards are deleted."),
    workspaces: age.optional().describe("The age at which a swarm's workspaces are deleted, if their work is saved."),
  });
}

/** A bare 30 would mean seconds and 30m would mean minutes. Nobody who writes either of them here means that. */
export const retentionSchema = ages(
  duration.refine((seconds) => seconds >= DAY_SECONDS, "must be a day or longer, such as 30d"),
);

/** For one pruning, which a person asks for and can preview. */
export const agesSchema = ages(duration);

export type Retention = z.output<typeof retentionSchema>;
