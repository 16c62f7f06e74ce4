import { z } from "zod";
import { flag, name, nonBlank, oneOf, text } from "../board/fields";
import { SIZES } from "../board/limits";
import { placeChoiceSchema } from "../board/place";
import { handle } from "../board/saved-plan";
import { fillingSchema, templateSchema } from "../board/template";
import { draft, id, idempotencyKey, wait } from "./inputs";
import { APPROVERS, CREATORS, type Operation, OWNERS, READERS } from "./operation";
import { cardDetailSchema, swarmResultSchema } from "./views";

const planOutput = z.object({ plan: z.record(z.string(), z.unknown()).describe("As POST /api/swarms takes it.") });

const all = flag.optional().describe("Keep the cards that were cancelled, dropped or left as drafts, too.");
const warnings = z.array(z.string()).describe("What the swarm has that is not carried over.");

const planningSchema = z
  .object({
    card: cardDetailSchema.describe("The planner's. It is an ordinary loose card."),
    draft: swarmResultSchema.nullable().describe("Null until the planner has given a sound plan."),
  })
  .meta({ id: "Planning" });

export type Planning = z.infer<typeof planningSchema>;

export const planningOperations = {
  listTemplates: {
    description: "List the built-in templates, and then the saved ones.",
    method: "GET",
    path: "/api/templates",
    roles: READERS,
    input: z.strictObject({}),
    output: z.object({ templates: z.array(templateSchema) }),
  },
  fillTemplate: {
    description: "Make a plan from a template. Nothing is stored. Only the owner fills a saved one.",
    method: "POST",
    path: "/api/templates/:name/fill",
    roles: CREATORS,
    input: fillingSchema.extend({ name: z.string() }),
    output: planOutput,
  },
  saveTemplate: {
    description: "Save a swarm's plan as a template. It replaces a template of that name.",
    method: "POST",
    path: "/api/templates/:name",
    roles: OWNERS,
    input: z.strictObject({ name: handle, swarm: id, description: text(SIZES.titleCharacters).optional(), all }),
    output: templateSchema.extend({
      replaced: z.boolean().describe("A template had this name, and is in the trash."),
      warnings,
    }),
  },
  deleteTemplate: {
    description: "Move a saved template to the trash.",
    method: "POST",
    path: "/api/templates/:name/delete",
    roles: OWNERS,
    input: z.strictObject({ name: z.string() }),
    output: z.object({}),
  },
  getSwarmPlan: {
    description: "Export a swarm as a plan, with its later edits and added cards.",
    method: "GET",
    path: "/api/swarms/:id/plan",
    roles: APPROVERS,
    input: z.strictObject({ id }),
    output: planOutput,
  },
  previewReuse: {
    description: "Read what running a swarm again, or saving it as a template, would leave behind.",
    method: "GET",
    path: "/api/swarms/:id/rerun",
    roles: OWNERS,
    input: z.strictObject({ id, all, template: flag.optional().describe("It is to be saved as a template.") }),
    output: z.object({ leftOut: z.array(z.string()).describe("The keys of the cards."), warnings }),
  },
  rerunSwarm: {
    description: "Make a new swarm of a swarm's plan, under the config as it is now.",
    method: "POST",
    path: "/api/swarms/:id/rerun",
    roles: OWNERS,
    input: z.strictObject({ id, draft, all, wait, idempotencyKey }),
    output: swarmResultSchema,
    creates: true,
  },
  startPlanning: {
    description: "Have a planner profile write a draft swarm for a goal. No card of it runs until a person starts it.",
    method: "POST",
    path: "/api/plannings",
    roles: OWNERS,
    input: z.strictObject({
      goal: nonBlank(100_000),
      profile: name(SIZES.keyCharacters)
        .optional()
        .describe('Default: the one named "planner", else the board\'s, else the only agent.'),
      board: text().optional(),
      cwd: text().optional().describe("The directory to work in when the board has none."),
      ...placeChoiceSchema.shape,
      workspace: oneOf("scratch").optional().describe("The planner and its draft get empty directories."),
      wait,
      idempotencyKey,
    }),
    output: planningSchema,
    creates: true,
  },
  getPlanning: {
    description: "Read how a planner is getting on, or wait for its draft.",
    method: "GET",
    path: "/api/cards/:id/planning",
    roles: APPROVERS,
    input: z.strictObject({ id, wait }),
    output: planningSchema,
  },
} satisfies Record<string, Operation>;
