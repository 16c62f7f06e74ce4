import { z } from "zod";
import { flag, text, wholeNumber } from "../board/fields";
import { placeChoiceSchema } from "../board/place";
import { handle, inputValuesSchema, savedPlanDocumentSchema, savedPlanSummarySchema } from "../board/saved-plan";
import { planForecastSchema } from "./forecasts";
import { brief, idempotencyKey, wait } from "./inputs";
import { APPROVERS, CREATORS, type Operation, OWNERS, READERS } from "./operation";
import { swarmResultSchema } from "./views";

const named = z.strictObject({ name: z.string() });

export const savedPlanOperations = {
  savePlan: {
    description: "Check a plan and save it under a name. It replaces a plan of that name.",
    method: "POST",
    path: "/api/plans/:name",
    roles: OWNERS,
    input: z.strictObject({
      name: handle,
      plan: z.unknown(),
      board: text().optional().describe("The board for a plan that names none."),
      base: text().optional().describe("The directory that a relative `dir` starts from. Default: the board's."),
      cwd: text().optional().describe("The directory to work in when neither the plan nor its board names one."),
      replaces: wholeNumber(0)
        .optional()
        .describe("The `savedAt` of the version that was edited. If that is no longer the saved one, you get 409."),
      dryRun: flag.optional().describe("Only check it, and say what saving it would answer."),
    }),
    document: { field: "plan", schema: savedPlanDocumentSchema },
    output: savedPlanSummarySchema.extend({
      dir: z.string().nullable(),
      replaced: z.boolean(),
      warnings: z.array(z.string()).describe("Such as the schedules whose inputs no longer fit it."),
    }),
  },
  listPlans: {
    description: "List the saved plans, with the inputs that each takes.",
    method: "GET",
    path: "/api/plans",
    roles: READERS,
    input: z.strictObject({ board: text().optional() }),
    output: z.object({ plans: z.array(savedPlanSummarySchema) }),
  },
  getPlan: {
    description: "Read a saved plan whole.",
    method: "GET",
    path: "/api/plans/:name",
    roles: APPROVERS,
    input: named,
    output: savedPlanSummarySchema.extend({
      plan: z.record(z.string(), z.unknown()).describe("The plan, less its inputs."),
    }),
  },
  deletePlan: {
    description: "Delete a saved plan that no schedule starts. Its swarms stay.",
    method: "POST",
    path: "/api/plans/:name/delete",
    roles: OWNERS,
    input: named,
    output: z.object({}),
  },
  forecastSavedPlan: {
    description: "Forecast a start of a saved plan, and say where its cards would work. Its issues count as one card.",
    method: "GET",
    path: "/api/plans/:name/forecast",
    roles: CREATORS,
    input: named.extend(placeChoiceSchema.shape),
    output: planForecastSchema,
  },
  startPlan: {
    description: "Start a swarm from a saved plan.",
    method: "POST",
    path: "/api/plans/:name/start",
    roles: CREATORS,
    input: named.extend({
      inputs: inputValuesSchema.optional().describe("A value for each input that has no default."),
      ...placeChoiceSchema.shape,
      wait,
      brief,
      idempotencyKey,
    }),
    output: swarmResultSchema,
    creates: true,
  },
} satisfies Record<string, Operation>;
