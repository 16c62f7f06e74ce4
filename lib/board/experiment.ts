import { z } from "zod";
import { budgetSchema } from "./budget";
import { flag, listOf, name, nonBlank, oneOf, text, timeLimit, wholeNumber } from "./fields";
import { DEFAULTS, SIZES } from "./limits";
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

export const USUAL_TRIALS = 5;

const key = name(SIZES.keyCharacters);
const command = nonBlank();
const between = (least: number, most: number, noun: string) => `must be a list of ${least} to ${most} ${noun}`;

const taskSchema = z.strictObject({
  name: key.optional().describe("What the results call the task."),
  goal: command.describe("What every variant is asked to reach."),
  items: listOf(text()).optional().describe("The parts of the work, for templates that need them."),
  dir: text().optional().describe("The files that each trial starts from. Default: none."),
  setup: command.optional().describe("A command that prepares each fresh workspace. It is not timed."),
  check: command.describe("A command that judges the workspace afterwards. The agents are not told of it."),
  judge: text().optional().describe("A folder whose files are laid over the workspace just before the check."),
});

const variantSchema = z.strictObject({
  name: key.describe("What the results call the variant."),
  template: key
    .optional()
    .describe("The template that makes the variant's plan. Default: single, unless it has a plan."),
  plan: z.record(z.string(), z.unknown(), "must be a plan").optional().describe("A plan, in place of a template."),
  profile: key.optional().describe("The profile that does the cards."),
  model: key.optional().describe("The model for every card that an agent does, and for their children."),
  sequential: flag.optional().describe("When true, the cards and their children run one at a time."),
  topology: oneOf(...TOPOLOGIES)
    .optional()
    .describe("In a hybrid swarm, cards may message each other and share notes."),
  workers: wholeNumber(1).optional().describe("The most cards of this swarm that run at once."),
  workspace: oneOf("dir", "worktree").optional().describe("Where each card works."),
});

const { trials, tasks, variants } = EXPERIMENT_SIZES;

export const experimentSchema = z.strictObject({
  title: text(SIZES.titleCharacters).optional().describe("What the board calls the experiment."),
  measure: oneOf(...MEASURES).describe("The one measure that decides the verdict."),
  varies: listOf(oneOf(...FACETS))
    .optional()
    .describe("What the variants are meant to differ in."),
  trials: wholeNumber(1)
    .refine((value) => value <= trials, `must be at most ${trials}`)
    .optional()
    .describe(`How often each variant does each task. Default: ${USUAL_TRIALS}.`),
  profile: key.optional().describe("The profile for the variants that name none."),
  budget: budgetSchema
    .optional()
    .describe(`The most that each trial may spend. Default: ${DEFAULTS.cardTokens / 1e6} million tokens.`),
  timeout: timeLimit.optional().describe(`The longest that each trial may take. Default: ${DEFAULTS.timeout / 3600}h.`),
  cancellation: flag.optional().describe("Whether to run each variant once more and cancel it halfway. Default: true."),
  tasks: z
    .array(taskSchema, between(1, tasks, "tasks"))
    .min(1, between(1, tasks, "tasks"))
    .max(tasks, between(1, tasks, "tasks"))
    .describe("The jobs that every variant does."),
  variants: z
    .array(variantSchema, between(2, variants, "variants"))
    .min(2, between(2, variants, "variants"))
    .max(variants, between(2, variants, "variants"))
    .describe("The ways of working to compare."),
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
  /** Each variant has one plan for each task. The plans lack only a directory. */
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
  /** A hash of the file and its directory, so that running the same file again resumes the experiment. */
  hash: string;
  status: (typeof EXPERIMENT_STATUSES)[number];
  /** Why it has failed, or has paused by itself. */
  error: string | null;
  policyId: string;
  design: Design;
  /** The source that it was started from. Experiments from before sources were stored have none. */
  source: Source | null;
  /** The variant of each trial that was discarded because somebody interfered with it. */
  disturbed: string[] | null;
  /** The swarm that is running for it now. An interruption may leave this swarm behind. */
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

/** Trials are interleaved, and the variants take turns to go first, so that drift and warm caches favour none of them. */
export function turnsOf({ trials, tasks, variants, cancellation }: Design): Turn[] {
  const rounds = Array.from({ length: trials }, (_, index) => index + 1);
  const measured = rounds.flatMap((round) =>
    tasks.flatMap((_, task) =>
      variants.map((__, place) => ({ variant: (place + round - 1 + task) % variants.length, task, round })),
    ),
  );
  return [...measured, ...(cancellation ? variants.map((_, variant) => ({ variant, task: 0, round: 0 })) : [])];
}
