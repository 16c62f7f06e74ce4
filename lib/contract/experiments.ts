import { z } from "zod";
import { EXPERIMENT_STATUSES, experimentSchema, MEASURES, trialSchema } from "../board/experiment";
import { flag, listOf, text, wholeNumber } from "../board/fields";
import { waitingSchema } from "../board/waiting";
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

const holdSchema = z.object({
  kind: z
    .enum(["experiment", ...waitingSchema.shape.kind.options])
    .describe("`experiment` is another that goes first. The others are what holds the cards of its current trial."),
  text: z.string(),
  experimentId: z.string().optional(),
});

const summarySchema = z
  .object({
    id: z.string(),
    title: z.string(),
    status: z.enum(EXPERIMENT_STATUSES),
    error: z.string().nullable().describe("Why it has failed, or has paused by itself."),
    waitingOn: holdSchema.nullable().describe("Why nothing is at work for it, though it is running."),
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
    rerunnable: z.boolean().describe("Whether it has kept the text that it was started from."),
    warnings: z.array(z.string()),
    variants: z.array(variantResultSchema),
    trials: z.array(trialSchema).describe("In the order in which they ran."),
  })
  .meta({ id: "Experiment" });

const startedSchema = resultSchema.extend({
  resumed: z.boolean(),
  passedOver: z
    .object({ id: z.string(), changes: z.array(z.string()) })
    .nullable()
    .describe("The unfinished one of the same file that was not resumed, and what has changed since it began."),
});

export type ExperimentHold = z.infer<typeof holdSchema>;
export type StartedExperiment = z.infer<typeof startedSchema>;
export type Estimate = z.infer<typeof estimateSchema>;
export type VariantResult = z.infer<typeof variantResultSchema>;
export type ExperimentVerdict = z.infer<typeof verdictSchema>;
export type ExperimentSummary = z.infer<typeof summarySchema>;
export type ExperimentResult = z.infer<typeof resultSchema>;

const verb = (name: string, description: string) =>
  post(`/api/experiments/:id/${name}`, OWNERS, description, z.strictObject({ id }), resultSchema);

export const experimentOperations = {
  startExperiment: {
    description:
      "Start an experiment, or resume the unfinished one of the same file if its profiles and files are unchanged.",
    method: "POST",
    path: "/api/experiments",
    roles: OWNERS,
    input: z.strictObject({
      experiment: z.unknown(),
      base: text().optional().describe("The directory that relative paths start from."),
      leaveOut: listOf(text()).optional().describe("Absolute paths that are not copied, such as that of the results."),
      fresh: flag.optional().describe("Start anew even if one could be resumed."),
    }),
    document: { field: "experiment", schema: experimentSchema },
    output: startedSchema,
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
      waitingOn: text().optional().describe("End the wait once `waitingOn.kind` is not this. Give `nothing` for null."),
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
  resumeExperiment: verb(
    "resume",
    "Carry on with a paused or failed experiment, on the profiles and files that it began with.",
  ),
  cancelExperiment: verb("cancel", "End an experiment for good. It keeps its trials, and gets no verdict."),
  rerunExperiment: {
    ...verb("rerun", "Start a new experiment from this one's text, on today's profiles and files."),
    creates: true,
  },
  deleteExperiment: post(
    "/api/experiments/:id/delete",
    OWNERS,
    "Stop an experiment, and put it in the trash.",
    z.strictObject({ id }),
    z.object({ title: z.string() }),
  ),
} satisfies Record<string, Operation>;
