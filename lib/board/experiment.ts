import { z } from "zod";
import { budgetSchema } from "./budget";
import { flag, listOf, name, nonBlank, oneOf, text, timeLimit, wholeNumber } from "./fields";
import { SIZES } from "./limits";
import type { Plan } from "./plan";
import { TOPOLOGIES } from "./swarm";

export const EXPERIMENT_BOARD = "experiments";
export const MEASURES = ["success", "time", "tokens", "cost"] as const;
export const FACETS = [
  "shape",
  "topology",
  "sequential",
  "workers",
  "workspace",
  "profile",
  "model",
  "tools",
  "prompt",
  "limits",
] as const;
export const EXPERIMENT_STATUSES = ["running", "paused", "done", "failed", "cancelled"] as const;

export const EXPERIMENT_SIZES = {
  trials: 100,
  tasks: 100,
  variants: 12,
  judgeBytes: 8 * 1024 * 1024,
  sourceFiles: 100_000,
} as const;

const key = name(SIZES.keyCharacters);
const command = nonBlank();
const between = (least: number, most: number, noun: string) => `must be a list of ${least} to ${most} ${noun}`;

const taskSchema = z.strictObject({
  name: key.optional(),
  goal: command.describe("What every variant is asked to reach."),
  items: listOf(text()).optional().describe("For templates that need the parts of the work."),
  dir: text().optional().describe("The files that each trial starts from. Default: none."),
  setup: command.optional().describe("Prepares each fresh workspace. It is not timed."),
  check: command.describe("Judges the workspace afterwards. The agents are not told of it."),
  judge: text().optional().describe("A folder whose files are laid over the workspace just before the check."),
});

const variantSchema = z.strictObject({
  name: key,
  template: key.optional().describe("Default: single, unless it has a plan."),
  plan: z.record(z.string(), z.unknown(), "must be a plan").optional(),
  profile: key.optional(),
  model: key.optional().describe("For every card that an agent does, and their heirs."),
  sequential: flag.optional().describe("Its cards and their children run one at a time."),
  topology: oneOf(...TOPOLOGIES).optional(),
  workers: wholeNumber(1).optional(),
  workspace: oneOf("dir", "worktree").optional(),
});

const { trials, tasks, variants } = EXPERIMENT_SIZES;

export const experimentSchema = z.strictObject({
  title: text(SIZES.titleCharacters).optional(),
  measure: oneOf(...MEASURES).describe("The one measure that decides the verdict."),
  varies: listOf(oneOf(...FACETS))
    .optional()
    .describe("What the variants are meant to differ in."),
  trials: wholeNumber(1)
    .refine((value) => value <= trials, `must be at most ${trials}`)
    .optional()
    .describe("Of each variant on each task. Default: 5."),
  profile: key.optional().describe("For the variants that name none."),
  budget: budgetSchema.optional().describe("For each trial. Default: 5 million tokens."),
  timeout: timeLimit.optional().describe("For each trial. Default: 1h."),
  cancellation: flag.optional().describe("Also cancel one more trial of each variant halfway. Default: true."),
  tasks: z
    .array(taskSchema, between(1, tasks, "tasks"))
    .min(1, between(1, tasks, "tasks"))
    .max(tasks, between(1, tasks, "tasks")),
  variants: z
    .array(variantSchema, between(2, variants, "variants"))
    .min(2, between(2, variants, "variants"))
    .max(variants, between(2, variants, "variants")),
});

export type ExperimentFile = z.output<typeof experimentSchema>;
export type Variant = z.output<typeof variantSchema>;
export type Measure = (typeof MEASURES)[number];
export type Facet = (typeof FACETS)[number];

/** All of an experiment that is fixed when it begins. */
export interface Design {
  measure: Measure;
  trials: number;
  timeout: number;
  cancellation: boolean;
  tasks: { name: string; setup: string | null; check: string }[];
  /** Each has a plan for each task, which lacks only its directory. */
  variants: { name: string; single: boolean; plans: Plan[] }[];
  warnings: string[];
}

export interface Source {
  experiment: unknown;
  base?: string;
  leaveOut?: string[];
}

export interface Experiment {
  id: string;
  title: string;
  /** Of the file and its directory, so that running it again resumes it. */
  hash: string;
  status: (typeof EXPERIMENT_STATUSES)[number];
  /** Why it has failed, or has paused by itself. */
  error: string | null;
  policyId: string;
  design: Design;
  /** What it was started from. One from before that was kept has none. */
  source: Source | null;
  /** The variant of each trial that was thrown away because somebody had a hand in it. */
  disturbed: string[] | null;
  /** The swarm at work for it, which an interruption may leave behind. */
  swarmId: string | null;
  createdAt: number;
}

export function isResumable(status: Experiment["status"]): boolean {
  return status !== "done" && status !== "cancelled";
}

const known = z.number().nullable();

export const trialSchema = z
  .object({
    variant: z.string(),
    task: z.string(),
    round: z.number().describe("From 1. Round 0 is the trial of cancellation, which counts towards no measure."),
    swarmId: z.string(),
    ended: z.enum(["done", "failed", "needs_you", "timed_out", "cancelled"]).describe("What the swarm made of itself."),
    stopped: z.literal(true).optional().describe("It `failed` only in that cards of it were cancelled."),
    success: z.boolean().describe("What the judge made of it."),
    seconds: z.number(),
    turns: known,
    tokens: known,
    usd: known,
    promptReuse: known,
    overlap: known,
    peakMemoryBytes: known,
    fallbacks: z.number(),
    cancelledCleanly: z.boolean().nullable().describe("Null if nothing was at work to be cancelled."),
    conditions: z.string().describe("A hash of the limits and endpoints, which are always live."),
  })
  .meta({ id: "Trial" });

export type Trial = z.infer<typeof trialSchema>;

export interface Turn {
  variant: number;
  task: number;
  round: number;
}

/** Interleaved, and with each variant taking its turn to go first, so that drift and warm caches favour none. */
export function turnsOf({ trials, tasks, variants, cancellation }: Design): Turn[] {
  const rounds = Array.from({ length: trials }, (_, index) => index + 1);
  const measured = rounds.flatMap((round) =>
    tasks.flatMap((_, task) =>
      variants.map((__, place) => ({ variant: (place + round - 1 + task) % variants.length, task, round })),
    ),
  );
  return [...measured, ...(cancellation ? variants.map((_, variant) => ({ variant, task: 0, round: 0 })) : [])];
}
