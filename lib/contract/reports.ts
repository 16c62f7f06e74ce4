import { z } from "zod";
import { flag } from "../board/fields";
import { adviceSchema } from "../board/forecast";
import { HOLDUPS, RUN_WAITS, TOOL_KINDS } from "../board/ledger";
import { OUTCOME_KINDS, RUN_PURPOSES } from "../board/run";
import { CARD_STATUSES } from "../board/transitions";
import { id } from "./inputs";
import { needSchema } from "./need";
import { type Operation, READERS } from "./operation";
import { cardViewSchema, runViewSchema, swarmSummarySchema } from "./views";

/* Times are milliseconds since 1970, and durations are seconds. A figure that is null is unknown. */

const figure = z.number().nullable();
const card = { cardId: z.string(), key: z.string() };

/** The waits that follow from a swarm's events, and so need no record of their own. */
const DERIVED_WAITS = [
  "paused",
  "gate",
  "review",
  "person",
  "retry",
  "deferred",
  "outside",
  "not_added",
  "rehearsal",
  "final_check",
] as const;
export const WAIT_CAUSES = [...HOLDUPS, ...RUN_WAITS, ...DERIVED_WAITS] as const;

const waitSchema = z.object({ cause: z.enum(WAIT_CAUSES), seconds: z.number() }).meta({ id: "Wait" });

const spendingSchema = z.object({
  turns: figure.describe("Model requests. Unknown for a program on its own login, which reports only whole prompts."),
  inputTokens: figure.describe("Includes the cached ones. Unknown if no request was seen."),
  outputTokens: figure,
  cachedTokens: figure,
  promptReuse: figure.describe("The share of input that was cached, from 0 to 1."),
  usd: figure,
});

export const measuresSchema = spendingSchema
  .extend({
    wallSeconds: figure.describe("From its start until it settled and its runs had stopped, or until now."),
    runSeconds: z.number().describe("Summed over its runs, retries and waits included."),
    modelSeconds: figure.describe("Summed over its runs."),
    toolSeconds: figure.describe("Tools, commands, checks and setup, summed over its runs."),
    overlapSeconds: figure.describe("For how long a model and a tool were at work at once."),
    overlap: figure.describe("That as a share of the time in which either was at work, from 0 to 1."),
    messages: z.number().describe("Between the cards of a hybrid swarm."),
    peakBytes: figure.describe("The most resident memory that its workers' processes held at one moment."),
    cancellation: z
      .object({
        runs: z.number(),
        clean: z.boolean().nullable().describe("Whether every process was gone. Unknown while any is stopping."),
        seconds: figure.describe("The longest that one took to stop."),
      })
      .nullable()
      .describe("Null if no live run was cancelled."),
  })
  .meta({ id: "Measures" });

const stepSchema = z
  .object({
    ...card,
    runId: z.string().nullable().describe("Null where the card was waiting, with no run at work."),
    startedAt: z.number(),
    endedAt: z.number(),
    waits: z.array(waitSchema).describe("With no run, they fill the step. Longest first."),
  })
  .meta({ id: "PathStep" });

const criticalPath = z
  .array(stepSchema)
  .describe("What really held the finish. Each step begins where the one before it ends.");

const parentSchema = z.object({
  ...card,
  seconds: z.number().describe("Of its runs."),
  idleSeconds: figure.describe("How much of that it spent waiting for its children."),
  waves: z
    .array(
      z.object({ batches: z.number(), tasks: z.number(), startedAt: z.number(), endedAt: figure, idleSeconds: figure }),
    )
    .describe("A batch that was sent only once all before it had ended begins a new wave."),
});

const shareSchema = spendingSchema.extend({ name: z.string().nullable(), runs: z.number() });

/** In the order in which a person should look at them. */
export const RISKS = ["decision", "flagged", "unverified", "large", "rest"] as const;
/** A change is large from this many files, or lines added and removed. */
export const LARGE = { files: 10, lines: 400 };

const changeSchema = z.object({
  commit: z.string().describe("The one that its diff shows."),
  files: z.number(),
  added: z.number().describe("Lines."),
  removed: z.number(),
  testFiles: z.number().describe("How many of the files belong to tests."),
});

const resultSchema = z.object({
  ...card,
  title: z.string(),
  parent: z.string().nullable().describe("The key of the card that delegated it, or whose item or candidate it is."),
  status: z.enum(CARD_STATUSES),
  ...cardViewSchema.pick({ verifiedBy: true, flags: true, trust: true, dropped: true, role: true }).shape,
  counted: z
    .boolean()
    .describe("False for a card whose items or winner tell of its work, and for the work of the other candidates."),
  text: z.string().describe("The start of its summary, or of why it is not done."),
  attempts: z.number(),
  seconds: figure.describe("Of all its runs. Null if it had none."),
  change: changeSchema.nullable().describe("From git. Null if it had no worktree, or its repository is gone."),
  checks: z.array(z.string()).describe("The commands that its work passed."),
  usd: figure.describe("Of all its runs, without those of its children."),
  usedModel: z.boolean().describe("False if only commands ran for it, so that it has no cost to know."),
  risk: z
    .enum(RISKS)
    .describe(
      `\`decision\` is a failure or a review that waits for a person. \`large\` is ${LARGE.files} files or ${LARGE.lines} lines.`,
    ),
});

const contestSchema = z.object({
  profile: z.string().nullable().describe("Null for cards' own commands."),
  entries: z.number().describe("Its candidates."),
  passes: z.number().describe("Those that passed their checks."),
  wins: z.number(),
  seconds: z.number().describe("Of their runs."),
  usd: figure.describe("Of them all, won or lost, with what they delegated. Judges are left out."),
});

export const reportSchema = z
  .object({
    swarm: swarmSummarySchema,
    at: z.number().describe("When the report was made."),
    outcome: z.string(),
    needs: z.array(needSchema),
    results: z.array(resultSchema).describe("The cards that have ended or await review, in the order of their `risk`."),
    measures: measuresSchema,
    retries: z.object({ runs: z.number(), seconds: z.number() }).describe("Runs that failed or were interrupted."),
    criticalPath,
    parents: z.array(parentSchema),
    waits: z
      .array(waitSchema.extend({ cards: z.number(), criticalSeconds: z.number().describe("On the critical path.") }))
      .describe("`seconds` is summed over cards. Those that delayed the finish most come first."),
    contests: z.array(contestSchema).describe("How each profile fared in cards with `bestOf`. Most wins first."),
    profiles: z.array(shareSchema.extend({ seconds: z.number() })).describe("A null name is cards' own commands."),
    models: z.array(shareSchema.extend({ fallbacks: z.number().describe("Its answers as a fallback.") })),
    largestRun: z.object({ ...card, runId: z.string(), peakBytes: z.number() }).nullable(),
    advice: z.array(adviceSchema),
    caveats: z.array(z.string()).describe("What the figures leave out."),
  })
  .meta({ id: "Report" });

const barSchema = z
  .object({
    ...card,
    runId: z.string(),
    title: z.string(),
    phase: z.string(),
    parentId: z.string().nullable(),
    profile: z.string().nullable(),
    purpose: z.enum(RUN_PURPOSES),
    attempt: z.number(),
    label: runViewSchema.shape.label,
    outcome: z.enum(OUTCOME_KINDS).nullable().describe("Null while it is live."),
    dueAt: z.number().describe("When the order of the plan, or the end of the card's last run, first allowed it."),
    waits: z.array(waitSchema).describe("What it waited for between then and its start. Longest first."),
    startedAt: z.number(),
    endedAt: z.number().describe("Now, while it is live."),
    spans: z
      .array(
        z.object({
          kind: z.enum(["model", ...TOOL_KINDS, ...RUN_WAITS]),
          startedAt: z.number(),
          endedAt: z.number(),
        }),
      )
      .describe("By their start. Those of different kinds may overlap."),
    measured: z.boolean().describe("False if spans are missing: its worker is external, or it was lost in a crash."),
    peakBytes: figure,
  })
  .meta({ id: "TimelineRun" });

export const timelineSchema = z
  .object({
    startedAt: figure.describe("Null for a draft."),
    endedAt: figure.describe("Now, if it has not settled."),
    runs: z.array(barSchema).describe("By their start."),
    criticalPath,
  })
  .meta({ id: "Timeline" });

export const reportOperations = {
  getReport: {
    description: "Report on a swarm: its outcome, what needs a person, and where its time and money went.",
    method: "GET",
    path: "/api/swarms/:id/report",
    roles: READERS,
    input: z.strictObject({
      id,
      advice: flag.optional().describe("False leaves the advice out, which on a large swarm takes most of the time."),
    }),
    output: reportSchema,
  },
  getTimeline: {
    description: "Get each run of a swarm with its spans of model, tool and waiting time, and the real critical path.",
    method: "GET",
    path: "/api/swarms/:id/timeline",
    roles: READERS,
    input: z.strictObject({ id }),
    output: timelineSchema,
  },
} satisfies Record<string, Operation>;

export type WaitCause = (typeof WAIT_CAUSES)[number];
export type Wait = z.infer<typeof waitSchema>;
export type Spending = z.infer<typeof spendingSchema>;
export type Measures = z.infer<typeof measuresSchema>;
export type PathStep = z.infer<typeof stepSchema>;
export type Risk = (typeof RISKS)[number];
export type ChangeSize = z.infer<typeof changeSchema>;
export type CardResult = z.infer<typeof resultSchema>;
export type Report = z.infer<typeof reportSchema>;
export type TimelineRun = z.infer<typeof barSchema>;
export type Timeline = z.infer<typeof timelineSchema>;
