import { z } from "zod";
import { flag, text, wholeNumber } from "../board/fields";
import { editSchema, forecastSchema } from "../board/forecast";
import { placeChoiceSchema, placeSchema } from "../board/place";
import { rehearsedSchema } from "../board/rehearsal";
import { id } from "./inputs";
import { CREATORS, type Operation, OWNERS, READERS } from "./operation";
import { swarmOperations } from "./swarms";
import { swarmResultSchema } from "./views";

const brief = flag.optional().describe("Only the times: no schedule and no advice. It is much quicker.");

export const planForecastSchema = forecastSchema
  .extend({
    board: z.string().describe("Where it would go."),
    dir: z.string().nullable(),
    place: placeSchema.describe("Where its cards would work."),
    rehearsal: z.array(rehearsedSchema).optional().describe("What `rehearse` ran."),
  })
  .meta({ id: "PlanForecast" });

export const forecastOperations = {
  forecastPlan: {
    description:
      "Check a plan and forecast it, with advice on how to finish sooner. Nothing is stored, and no card runs.",
    method: "POST",
    path: "/api/forecasts",
    roles: CREATORS,
    input: z.strictObject({
      plan: z.unknown(),
      brief,
      draft: flag.optional().describe("Accept empty phases, and do not warn of cards with nobody to do them."),
      rehearse: flag.optional().describe("Also run the setup and the checks on the base. Only the owner may."),
      workers: wholeNumber(1).optional().describe("Replaces the plan's `workers`."),
      board: text().optional(),
      base: text().optional(),
      cwd: text().optional(),
      ...placeChoiceSchema.shape,
    }),
    document: swarmOperations.createSwarm.document,
    output: planForecastSchema,
  },
  rewritePlan: {
    description: "Make the edits of a piece of advice to the text of a plan, keeping its comments. Nothing is stored.",
    method: "POST",
    path: "/api/forecasts/rewrite",
    roles: CREATORS,
    input: z.strictObject({ text: z.string().describe("YAML or JSON."), edits: z.array(editSchema) }),
    output: z.object({ text: z.string() }),
  },
  getForecast: {
    description: "Forecast what is left of a swarm, with advice.",
    method: "GET",
    path: "/api/swarms/:id/forecast",
    roles: READERS,
    input: z.strictObject({ id, brief }),
    output: forecastSchema,
  },
  applyAdvice: {
    description: "Make the edits of one piece of advice to a draft or a running swarm.",
    method: "POST",
    path: "/api/swarms/:id/advice",
    roles: OWNERS,
    input: z.strictObject({ id, advice: z.string().describe("Its id. If the advice has changed since, you get 409.") }),
    output: swarmResultSchema,
  },
} satisfies Record<string, Operation>;
