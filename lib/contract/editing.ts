import { z } from "zod";
import { plannedCardSchema } from "../board/card-keys";
import { flag, listOf, text, wholeNumber } from "../board/fields";
import { plannedPhaseSchema, planSchema } from "../board/plan";
import { id } from "./inputs";
import { type Operation, OWNERS, post } from "./operation";
import { cardDetailSchema, swarmResultSchema } from "./views";

/** The keys to set, written as in a plan, and the keys to reset to their defaults. */
function changesTo<Shape extends z.ZodRawShape>(schema: z.ZodObject<Shape>) {
  return schema.extend({
    id,
    unset: listOf(schema.keyof()).optional().describe("Keys to put back to their defaults."),
  });
}

function seen(noun: string) {
  const description = `The ${noun}'s \`version\` when you read it. If it has been edited since, you get 409.`;
  return z.string().optional().describe(description);
}

function edit<Input extends z.ZodObject, Output extends z.ZodType>(
  path: string,
  description: string,
  input: Input,
  output: Output,
) {
  return post(path, OWNERS, description, input, output);
}

const swarmSettings = planSchema.pick({
  ...{ title: true, goal: true, workers: true, topology: true, dir: true, profile: true },
  ...{ setup: true, copy: true, check: true, protect: true, holdout: true, sandbox: true },
});
const phaseSettings = plannedPhaseSchema.omit({ cards: true });

export const editingOperations = {
  editSwarm: edit(
    "/api/swarms/:id/edit",
    "Change a swarm's own keys, from each card's next run. Only a draft's directory and topology can change.",
    changesTo(swarmSettings).extend({
      cardChecks: z
        .record(z.string(), z.string())
        .optional()
        .describe("Maps old checks to new ones, for every card that can be edited. An empty text removes the check."),
      seen: seen("swarm"),
    }),
    swarmResultSchema,
  ),
  addPhase: edit(
    "/api/swarms/:id/phases",
    "Add an empty phase at the end of a swarm.",
    phaseSettings.extend({ id }),
    swarmResultSchema,
  ),
  editPhase: edit(
    "/api/phases/:id/edit",
    "Change a phase. Once it is open, only its name, mode and workers can change.",
    changesTo(phaseSettings).extend({
      position: wholeNumber(0).optional().describe("Its place among the phases, from 0."),
      seen: seen("phase"),
    }),
    swarmResultSchema,
  ),
  deletePhase: edit(
    "/api/phases/:id/delete",
    "Delete a phase that has no cards.",
    z.strictObject({ id }),
    swarmResultSchema,
  ),
  editCard: edit(
    "/api/cards/:id/edit",
    "Change a card that is not running, in review or done.",
    changesTo(plannedCardSchema.omit({ key: true, after: true, status: true })).extend({
      seen: seen("card"),
    }),
    cardDetailSchema,
  ),
  moveCard: edit(
    "/api/cards/:id/move",
    "Move a card that has never run to a place in a phase.",
    z.strictObject({
      id,
      phase: text().describe("The name of the phase."),
      before: id.optional().describe("The card to go ahead of. Default: go last."),
      brief: flag.optional().describe("Leave the cards out of the answer."),
    }),
    swarmResultSchema,
  ),
  deleteCard: edit(
    "/api/cards/:id/delete",
    "Delete a card that has never run, and that no other waits for or names as a peer.",
    z.strictObject({ id }),
    z.object({ card: z.record(z.string(), z.unknown()).describe("As adding it again would take it.") }),
  ),
} satisfies Record<string, Operation>;
