import { z } from "zod";
import { duration, oneOf, text, wholeNumber } from "../board/fields";
import { isTimeZone } from "../board/time-zone";
import { needSchema } from "./need";
import { type Operation, READERS } from "./operation";
import { swarmSummarySchema } from "./views";

export const COST_GROUPS = ["swarm", "profile", "model", "day"] as const;
/** How many days of spending an overview has. */
export const OVERVIEW_DAYS = 14;
/** The most that each of an overview's lists holds. Its boards have the whole counts. */
export const OVERVIEW_ROWS = 50;

const timeZone = text(80)
  .refine(isTimeZone, "must be an IANA name, such as Europe/Berlin or UTC")
  .optional()
  .describe("In which a day begins and ends. Default: the server's.");

const amountsSchema = z.object({
  usd: z.number().nullable().describe("Null unless there was a request, and all of the cost is known."),
  knownUsd: z.number().describe("The part that is known, and so the least that was spent."),
  inputTokens: z.number().describe("Includes the cached ones."),
  outputTokens: z.number(),
  cachedTokens: z.number(),
  requests: z.number(),
  unpricedRequests: z.number().describe("Those with no price, or whose tokens are only an estimate."),
  unmeteredRuns: z
    .number()
    .describe(
      "Ended runs of agent programs and external workers that reported no usage. Those of one attempt count once.",
    ),
});

const costRowSchema = amountsSchema.extend({
  name: z
    .string()
    .nullable()
    .describe("A title, a profile, a model or a day as 2031-03-09. Null for no profile, or an unknown model."),
  swarm: needSchema.shape.swarm.optional().describe("When the rows are swarms."),
});

const costSchema = amountsSchema
  .extend({ rows: z.array(costRowSchema).describe("Days in order, and anything else with the dearest first.") })
  .meta({ id: "Cost" });

const glanceSchema = swarmSummarySchema
  .extend({
    cardId: z.string().nullable().describe("Set when this is a loose card."),
    usd: z.number().nullable().describe("Null if it is unknown, or the token is limited to profiles."),
    knownUsd: amountsSchema.shape.knownUsd,
  })
  .meta({ id: "SwarmGlance" });

const overviewSchema = z
  .object({
    at: z.number().describe("When it was made. Give it as the next `endedAfter`."),
    endedAfter: z.number(),
    boards: z.array(z.object({ name: z.string(), needs: z.number(), underWay: z.number(), ended: z.number() })),
    needs: z.array(needSchema).describe(`The first ${OVERVIEW_ROWS}.`),
    underWay: z.array(glanceSchema).describe(`Running, then paused. The newest ${OVERVIEW_ROWS}.`),
    ended: z.array(glanceSchema).describe(`Done, failed or cancelled. The latest ${OVERVIEW_ROWS}.`),
    spending: costSchema.describe(`A row for each of ${OVERVIEW_DAYS} days, of which the last is today.`),
  })
  .meta({ id: "Overview" });

export const overviewOperations = {
  getOverview: {
    description: "Get every board at a glance: what needs a person, what is under way, what ended, and spending.",
    method: "GET",
    path: "/api/overview",
    roles: READERS,
    input: z.strictObject({
      endedAfter: wholeNumber(0).optional().describe("In milliseconds since 1970. Default: 24 hours ago."),
      timeZone,
    }),
    output: overviewSchema,
  },
  getCost: {
    description: "Sum what was spent on models, and say how much of it is known.",
    method: "GET",
    path: "/api/cost",
    roles: READERS,
    input: z.strictObject({
      since: duration.optional().describe("How far back to go, as seconds or a time such as 7d. Default: all."),
      by: oneOf(...COST_GROUPS)
        .optional()
        .describe("What a row is. Default: a swarm."),
      timeZone,
    }),
    output: costSchema,
  },
} satisfies Record<string, Operation>;

export type CostGroup = (typeof COST_GROUPS)[number];
export type Amounts = z.infer<typeof amountsSchema>;
export type CostRow = z.infer<typeof costRowSchema>;
export type Cost = z.infer<typeof costSchema>;
export type SwarmGlance = z.infer<typeof glanceSchema>;
export type Overview = z.infer<typeof overviewSchema>;
