import { z } from "zod";
import { DEFAULT_BOARD } from "../../board/board";
import { addedCardSchema, looseCardSchema, planSchema } from "../../board/plan";
import { Refusal } from "../../board/refusal";
import type { SavedPlanSummary } from "../../board/saved-plan";
import { firstLine, shellWord, shorten } from "../../board/words";
import { contract } from "../../contract";
import { draft, id, idempotencyKey } from "../../contract/inputs";
import { newId } from "../../system/ids";
import type { Caller } from "../caller";
import { collect, waitField as wait } from "../collect";
import { mcpTool } from "../tool";

const PLAN_CHARACTERS = 200;

/* Each tool creates its work first and only then waits, so that it has an id to return however the wait ends. */

const delegate = mcpTool({
  name: "delegate",
  operation: "delegate",
  async description(caller) {
    const { description } = await caller.ask((api) => api.describeDelegation({ board: caller.board }));
    return `${description}\n\n${await placeOfWork(caller)}\n\nIf they outlast your wait, you get an id to wait with again.`;
  },
  input: contract.delegate.input.extend({ tasks: contract.delegate.input.shape.tasks.describe("The batch."), wait }),
  async call({ wait, ...input }, visit) {
    const request = { ...input, board: input.board ?? visit.board, idempotencyKey: input.idempotencyKey ?? newId() };
    const { id } = await visit.ask((api) => api.delegate({ ...request, wait: 0 }));
    return collect({ kind: "swarm", id }, wait, visit);
  },
});

const submitPlan = mcpTool({
  name: "submit_plan",
  operation: "createSwarm",
  description: `${contract.createSwarm.description} Returns its cards' results. Give "cards", or "phases" that open in order. The profiles are those that delegate lists.`,
  input: z.strictObject({ plan: planSchema, draft, wait, idempotencyKey }),
  async call({ wait, idempotencyKey = newId(), ...input }, visit) {
    const request = { ...input, idempotencyKey, board: visit.board, brief: true };
    const { id } = await visit.ask((api) => api.createSwarm(request));
    return collect({ kind: "swarm", id }, wait, visit);
  },
});

const addCard = mcpTool({
  name: "add_card",
  operation: "createCard",
  description: `${contract.addCard.description} With no swarm, the card stands alone. Returns its result; give "wait": 0 to go on at once. Its "profile" is one of those that delegate lists.`,
  input: looseCardSchema.extend({
    after: looseCardSchema.shape.after.describe(
      "Cards that must all be done first: keys in a swarm, and otherwise ids.",
    ),
    board: looseCardSchema.shape.board.describe("The board for a card that stands alone."),
    swarm: id.optional().describe("The id of the swarm to add it to."),
    phase: addedCardSchema.shape.phase,
    draft,
    wait,
    idempotencyKey,
  }),
  async call({ swarm, phase, board, draft, wait, idempotencyKey = newId(), ...card }, visit) {
    if (swarm === undefined && phase !== undefined)
      throw new Refusal("bad_input", 'Give the "swarm" that the phase is in, or leave out "phase".');
    if (swarm !== undefined && board !== undefined)
      throw new Refusal("bad_input", 'A card is on its swarm\'s board. Leave out "board".');
    const { id } = await visit.ask((api) =>
      swarm === undefined
        ? api.createCard({ card: { ...card, board: board ?? visit.board }, draft, idempotencyKey })
        : api.addCard({ id: swarm, card: { ...card, phase }, draft, idempotencyKey }),
    );
    return collect({ kind: "card", id }, wait, visit);
  },
});

const startPlan = mcpTool({
  name: "start_plan",
  operation: "startPlan",
  async description({ ask }) {
    const { plans } = await ask((api) => api.listPlans({}));
    const saved = plans.length > 0 ? ["The plans are:", ...plans.flatMap(planLines)] : ["None has been saved yet."];
    return `${contract.startPlan.description} Returns its cards' results. ${saved.join("\n")}`;
  },
  input: contract.startPlan.input
    .omit({ brief: true, dir: true, workspace: true, requirePlace: true })
    .extend({ name: z.string().describe("The saved plan's name."), wait }),
  async call({ wait, idempotencyKey = newId(), ...input }, visit) {
    const { id } = await visit.ask((api) => api.startPlan({ ...input, idempotencyKey, brief: true }));
    return collect({ kind: "swarm", id }, wait, visit);
  },
});

function planLines({ name, title, goal, inputs }: SavedPlanSummary): string[] {
  const said = (text: string | null) => (text ? `: ${shorten(firstLine(text), PLAN_CHARACTERS)}` : "");
  return [
    `- ${name}${said(goal ?? title)}`,
    ...inputs.map(
      (input) => `  - ${input.name} (${input.required ? "required" : "optional"})${said(input.description)}`,
    ),
  ];
}

/** An agent assumes that its helpers see the project that it is working in. */
async function placeOfWork({ ask, board }: Caller): Promise<string> {
  const [{ boards }, { scope }] = await ask((api) => Promise.all([api.listBoards({}), api.getMe({})]));
  const named = (wanted: string | undefined) => boards.find(({ name }) => name === wanted);
  // A token that is kept from the default board uses the first of its own.
  const usual = named(board ?? DEFAULT_BOARD) ?? named(scope.boards?.[0]);
  if (usual?.dir) return `Workers have the files of ${usual.dir}.`;
  return (
    "Workers start in an empty directory, and see none of your files: put what they need in the prompt. " +
    `For work on a project, ask your user to run \`muster boards edit ${shellWord(usual?.name ?? DEFAULT_BOARD)} --dir PATH\`.`
  );
}

export const createTools = [delegate, submitPlan, addCard, startPlan];
