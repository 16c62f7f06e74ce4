import { z } from "zod";
import { briefingSchema } from "../board/briefing";
import { budgetChangeSchema } from "../board/budget";
import { flag, nonBlank, text, wholeNumber } from "../board/fields";
import { placeChoiceSchema } from "../board/place";
import { addedCardSchema, looseCardSchema } from "../board/plan";
import { transcriptEntrySchema } from "../board/transcript";
import { CARD_STATUSES } from "../board/transitions";
import { anyOf, brief, creator, cursor, draft, id, idempotencyKey, limit, next, search, shelved, wait } from "./inputs";
import { CREATORS, type Operation, OWNERS, post, READERS } from "./operation";
import { cardDetailSchema, cardViewSchema } from "./views";

export function cardVerb<Fields extends z.ZodRawShape>(
  verb: string,
  roles: Operation["roles"],
  description: string,
  fields: Fields,
) {
  return post(`/api/cards/:id/${verb}`, roles, description, z.strictObject({ id, ...fields }), cardDetailSchema);
}

const words = nonBlank(100_000);

export const cardOperations = {
  addCard: {
    description: "Add a card to a swarm, even one that is running or has settled.",
    method: "POST",
    path: "/api/swarms/:id/cards",
    roles: [...CREATORS, "run"],
    input: z.strictObject({ id, card: z.unknown(), draft, wait, idempotencyKey }),
    document: { field: "card", schema: addedCardSchema.meta({ id: "AddedCard" }) },
    output: cardDetailSchema,
    creates: true,
  },
  createCard: {
    description: "Create a loose card, with its board's directory and profile.",
    method: "POST",
    path: "/api/cards",
    roles: [...CREATORS, "run"],
    input: z.strictObject({
      card: z.unknown(),
      cwd: text()
        .optional()
        .describe("Where to work if its board has no directory, provided that a project file is there."),
      ...placeChoiceSchema.shape,
      draft,
      wait,
      idempotencyKey,
    }),
    document: { field: "card", schema: looseCardSchema.meta({ id: "LooseCard" }) },
    output: cardDetailSchema,
    creates: true,
  },
  listCards: {
    description: "List cards, oldest first: a board's loose cards or, with a filter, any that match.",
    method: "GET",
    path: "/api/cards",
    roles: READERS,
    input: z.strictObject({
      board: text().optional().describe("Default: `default` for loose cards, and otherwise every board."),
      all: flag.optional().describe("List the cards of swarms too. Any filter but `board` implies it."),
      loose: flag.optional().describe("List only loose cards, whatever the filters, and of every board by default."),
      swarm: id.optional().describe("Only this swarm's cards."),
      parent: id.optional().describe("Only the cards that this card delegated."),
      status: anyOf(CARD_STATUSES),
      profile: text().optional().describe("Only its cards."),
      creator,
      search: search("keys, titles, prompts, commands, errors and summaries"),
      shelved,
      brief,
      limit,
      cursor,
    }),
    output: z.object({ cards: z.array(cardViewSchema), next }),
  },
  getCard: {
    description: "Read a card with its runs. A run's token reads its own card and that card's inputs.",
    method: "GET",
    path: "/api/cards/:id",
    roles: [...READERS, "run"],
    input: z.strictObject({ id, wait }),
    output: cardDetailSchema,
  },
  queueCard: cardVerb("queue", CREATORS, "Queue a draft card.", {}),
  retryCard: cardVerb(
    "retry",
    READERS,
    "Queue a failed, cancelled or blocked card again, with all its attempts, or try a deferred one now.",
    {},
  ),
  cancelCard: cardVerb("cancel", [...CREATORS, "run"], "Cancel a card, and stop its live run.", {}),
  answerCard: cardVerb("answer", READERS, "Answer a blocked card. The answer reaches its next run.", { text: words }),
  steerCard: cardVerb("steer", CREATORS, "Tell a card's agent something: between its turns, or when it starts.", {
    text: words,
  }),
  permitCard: cardVerb("permit", OWNERS, "Allow or deny the action that a blocked card's agent asks to take.", {
    allow: flag,
    action: z.string().optional().describe("The action as you saw it. If the card now asks for another, you get 409."),
  }),
  setCardBudget: cardVerb(
    "budget",
    OWNERS,
    "Set a card's budget, and let it carry on if it was spent.",
    budgetChangeSchema.shape,
  ),
  markCardDone: cardVerb(
    "mark-done",
    OWNERS,
    "Mark a card as done without running it, so that later cards can start.",
    {
      summary: words.optional().describe("Its handoff."),
      takeWork: flag
        .optional()
        .describe(
          "In a worktree swarm, first merge what it has changed, unchecked. Otherwise that stays on its branch.",
        ),
    },
  ),
  reorderCard: cardVerb(
    "reorder",
    CREATORS,
    "Move a card among the queued cards of its parallel phase, by raising priorities.",
    {
      before: id.optional().describe("The id of the card to go ahead of. Default: go last."),
    },
  ),
  unlinkCard: cardVerb("unlink", CREATORS, "Remove one of a waiting card's dependencies.", {
    after: id.describe("The id of the card that it should no longer wait for."),
  }),
  getBriefing: {
    description: "Read exactly what a run was given.",
    method: "GET",
    path: "/api/runs/:id/briefing",
    roles: READERS,
    input: z.strictObject({ id }),
    output: briefingSchema,
  },
  getTranscript: {
    description: "Read a run's output, a page at a time.",
    method: "GET",
    path: "/api/runs/:id/transcript",
    roles: READERS,
    input: z.strictObject({
      id,
      from: wholeNumber(0).optional().describe("0, or the `next` of the page before. Default: the last page."),
    }),
    output: z.object({
      entries: z.array(transcriptEntrySchema),
      from: z.number().describe("Where this page starts. Above 0, earlier output exists."),
      next: z.number(),
      more: z.boolean().describe("Another page is there already."),
      live: z.boolean().describe("The run may write more."),
    }),
  },
} satisfies Record<string, Operation>;
