import { z } from "zod";
import { PHASE_MODES } from "./phase";

/**
 * Where a card's expected duration comes from: its `estimate`, its own history, the history of its profile or its
 * siblings, or nowhere.
 */
export const BASES = ["estimate", "card", "profile", "guess"] as const;
export type Basis = (typeof BASES)[number];

export const editSchema = z
  .object({
    phase: z.string().optional().describe("The name of the phase that it changes."),
    card: z.string().optional().describe("The key of the card that it changes. With neither, it changes the plan."),
    set: z.object({
      workers: z.number().optional(),
      barrier: z.boolean().optional(),
      mode: z.enum(PHASE_MODES).optional(),
      after: z.array(z.string()).optional().describe("Keys. Only for a card that had none."),
    }),
  })
  .meta({ id: "Edit" });

export const adviceSchema = z
  .object({
    id: z.string().describe("Names it for as long as it would make the same edits."),
    kind: z.enum(["barrier", "sequence", "limit", "waves"]),
    text: z.string(),
    assumes: z.string(),
    savesSeconds: z.number().describe("On its own. Savings do not add up."),
    edits: z.array(editSchema).describe("Empty when it is not the plan that has to change."),
  })
  .meta({ id: "Advice" });

export const forecastSchema = z
  .object({
    cards: z.number().describe("How many are left to do, less those that a failure or a draft holds up."),
    atLeast: z
      .boolean()
      .describe(
        "The list of a card with `each` is not known yet. One item is counted, so cards, time and cost may grow.",
      ),
    overdue: z
      .boolean()
      .describe("A running card has taken far longer than expected, so nobody can tell when it will end."),
    seconds: z.number().describe("From now to the finish, with no time spent waiting for a person."),
    lowerBoundSeconds: z.number().describe("The larger of the critical path and the work divided by the workers."),
    criticalPath: z
      .array(z.string())
      .describe("Keys: the chain that would still hold the finish with no limit on workers."),
    criticalPathSeconds: z.number(),
    workSeconds: z.number(),
    workers: z.object({
      limit: z.number(),
      useful: z.number().describe("More than this many would save under 1%."),
    }),
    durations: z.record(z.enum(BASES), z.number()).describe("How many cards' durations come from each source."),
    cost: z.object({
      lowUsd: z.number().nullable().describe("From the history of the agents' cards. Null if any has none."),
      highUsd: z.number().nullable(),
      capUsd: z.number().nullable().describe("What the budgets in USD allow."),
    }),
    bounds: z.array(z.object({ name: z.string(), value: z.string() })),
    schedule: z
      .array(z.object({ id: z.string(), key: z.string(), start: z.number(), end: z.number(), basis: z.enum(BASES) }))
      .describe("In seconds from now. Empty when it was asked for in brief."),
    advice: z.array(adviceSchema),
    assumes: z.array(z.string()),
    warnings: z.array(z.string()),
  })
  .meta({ id: "Forecast" });

export type Edit = z.infer<typeof editSchema>;
export type Advice = z.infer<typeof adviceSchema>;
export type Forecast = z.infer<typeof forecastSchema>;
