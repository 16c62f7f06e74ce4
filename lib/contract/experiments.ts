import { z } from "zod";
import { EXPERIMENT_STATUSES, experimentSchema, MEASURES, trialSchema } from "../board/experiment";
import { flag, text, wholeNumber } from "../board/fields";
import { id, wait } from "./inputs";
import { APPROVERS, type Operation, OWNERS, post } from "./operation";

const estimateSchema = z
  .object({ value: z.number(), low: z.number().nullable(), high: z.number().nullable() })
  .describe("A mean, with its 95% interval if there are enough trials for one.")
  .meta({ id: "Estimate" });

const estimate = estimateSchema.nullable();

const variantResultSchema = z
  .object({
    name: z.string(),
    trials: z.number(),
    success: estimate,
    seconds: estimate.describe("Failures included. Here and below, null is unknown."),
    tokens: estimate,
    usd: estimate,
    turns: estimate,
    promptReuse: estimate,
    overlap: estimate,
    peakMemoryBytes: estimate,
    cancelledCleanly: z.boolean().nullable(),
    overhead: z.number().nullable().describe("Against the single agent: (turns - its turns) / its turns."),
    efficiency: z.number().nullable().describe("Success / (turns / its turns)."),
  })
  .meta({ id: "VariantResult" });

const verdictSchema = z.object({
  kind: z.enum(["difference", "no_difference", "unknown"]),
  text: z.string(),
  baseline: z.string(),
  comparisons: z.array(
    z.object({
      variant: z.string(),
      difference: estimate.describe("From the baseline, in the measure. The interval allows for there being several."),
      is: z.enum(["better", "worse", "same", "unknown"]),
    }),
  ),
});

const summarySchema = z
  .object({
    id: z.string(),
    title: z.string(),
    status: z.enum(EXPERIMENT_STATUSES),
    error: z.string().nullable(),
    measure: z.enum(MEASURES),
    progress: z.object({ done: z.number(), total: z.number() }),
    verdict: verdictSchema
      .nullable()
      .describe("Only once every trial is in: looking earlier would find differences that are not there."),
    createdAt: z.number(),
  })
  .meta({ id: "ExperimentSummary" });

const resultSchema = summarySchema
  .extend({
    swarmId: z.string().nullable().describe("The swarm at work for it now."),
    warnings: z.array(z.string()),
    variants: z.array(variantResultSchema),
    trials: z.array(trialSchema).describe("In the order in which they ran."),
  })
  .meta({ id: "Experiment" });

export type Estimate = z.infer<typeof estimateSchema>;
export type VariantResult = z.infer<typeof variantResultSchema>;
export type ExperimentVerdict = z.infer<typeof verdictSchema>;
export type ExperimentResult = z.infer<typeof resultSchema>;

const verb = (name: string, description: string) =>
  post(`/api/experiments/:id/${name}`, OWNERS, description, z.strictObject({ id }), resultSchema);

export const experimentOperations = {
  startExperiment: {
    description: "Start an experiment, or resume the unfinished one that was started from the same file.",
    method: "POST",
    path: "/api/experiments",
    roles: OWNERS,
    input: z.strictObject({
      experiment: z.unknown(),
      base: text().optional().describe("The directory that relative paths start from."),
      fresh: flag.optional().describe("Start anew even if one could be resumed."),
    }),
    document: { field: "experiment", schema: experimentSchema },
    output: resultSchema,
    creates: true,
  },
  listExperiments: {
    description: "List the experiments, newest first.",
    method: "GET",
    path: "/api/experiments",
    roles: APPROVERS,
    input: z.strictObject({}),
    output: z.object({ experiments: z.array(summarySchema) }),
  },
  getExperiment: {
    description: "Read an experiment's trials, their summary and its verdict.",
    method: "GET",
    path: "/api/experiments/:id",
    roles: APPROVERS,
    input: z.strictObject({
      id,
      wait,
      trials: wholeNumber(0).optional().describe("End the wait once there are more trials than this."),
    }),
    output: resultSchema,
  },
  exportExperiment: {
    description: "Read an experiment's trials as CSV.",
    method: "GET",
    path: "/api/experiments/:id/csv",
    roles: APPROVERS,
    input: z.strictObject({ id }),
    output: z.object({ csv: z.string() }),
  },
  pauseExperiment: verb("pause", "Stop an experiment. The trial that is cut short runs afresh when it is resumed."),
  resumeExperiment: verb("resume", "Carry on with a paused or failed experiment."),
} satisfies Record<string, Operation>;
