import { z } from "zod";
import { listOf, name, text } from "./fields";
import { SIZES } from "./limits";
import type { Plan } from "./plan";

export const fillingSchema = z.strictObject({
  goal: text().optional().describe("What the swarm is for. A saved template has its own."),
  items: listOf(text()).optional().describe("The parts of the work, one for each card that runs side by side."),
  find: text().optional().describe("For `map`, in place of items: what a first card is to list."),
  profile: name(SIZES.keyCharacters)
    .optional()
    .describe("Who does the cards, all but those that are commands. Default: their own, or the board's."),
  check: text().optional().describe("A named check, or a command, that the final result must pass."),
});

const stepSchema = z.object({
  cards: z.number().describe("How many run side by side. A template that takes items is given three."),
  grows: z.boolean().describe("How many there are is learnt only as it runs."),
});

const shapeSchema = z.object({
  phases: z.array(z.object({ name: z.string(), steps: z.array(stepSchema).describe("One after another.") })),
  peers: z.boolean().describe("Its cards may message one another."),
});

export const templateSchema = z
  .object({
    name: z.string(),
    description: z.string(),
    builtIn: z.boolean(),
    items: z.string().nullable().describe("What its items are, if it needs some."),
    shape: shapeSchema,
  })
  .meta({ id: "Template" });

export interface SavedTemplate {
  name: string;
  description: string;
  plan: Plan;
}

/** What a template is filled in with. */
export type Filling = z.output<typeof fillingSchema>;
export type Shape = z.infer<typeof shapeSchema>;
export type Template = z.infer<typeof templateSchema>;
