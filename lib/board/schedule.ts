import { z } from "zod";
import type { InputValues } from "./saved-plan";
import { SWARM_STANDINGS, SWARM_STATUSES } from "./swarm";

export const OVERLAP_RULES = ["skip", "allow"] as const;
export const MISSED_RULES = ["run", "skip"] as const;
const FIRING_OUTCOMES = ["started", "overlapped", "missed", "empty", "failed"] as const;

export interface Schedule {
  name: string;
  /** The name of the saved plan that it starts. */
  plan: string;
  cron: string;
  timeZone: string;
  inputs: InputValues;
  /** What to do with a time that comes while its last swarm has not settled. */
  overlap: (typeof OVERLAP_RULES)[number];
  /** What to do about times that passed while nothing could fire. */
  missed: (typeof MISSED_RULES)[number];
  paused: boolean;
  /** Null while it is paused. */
  nextAt: number | null;
  /** The moment from which `nextAt` was worked out. If the clock is well before it, the clock has been set back. */
  reckonedAt: number;
}

/** What came of one of a schedule's times. */
export const firingSchema = z
  .object({
    id: z.number(),
    schedule: z.string(),
    dueAt: z.number().describe("The time that it stands for. Of several that were missed, the first."),
    at: z.number().describe("When it was dealt with."),
    outcome: z.enum(FIRING_OUTCOMES),
    swarmId: z.string().nullable(),
    status: z.enum(SWARM_STATUSES).nullable().describe("That of its swarm, now."),
    standing: z.enum(SWARM_STANDINGS).nullable(),
    reason: z.string().nullable().describe("Why it has no swarm."),
  })
  .meta({ id: "Firing" });

export type Firing = Omit<z.infer<typeof firingSchema>, "status" | "standing">;
