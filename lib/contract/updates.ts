import { z } from "zod";
import { wholeNumber } from "../board/fields";
import { waitingSchema } from "../board/waiting";
import { id } from "./inputs";
import { type Operation, READERS } from "./operation";
import { type CardView, type SwarmResult, swarmResultSchema } from "./views";

const updateSchema = swarmResultSchema
  .extend({
    whole: z.boolean().describe("`cards` has them all. Otherwise it has only those that an event has been about."),
    order: z.array(z.string()).optional().describe("The ids of all its cards in order, if one has been moved."),
    reasons: z
      .array(z.object({ waitingOn: waitingSchema.nullable(), places: z.array(z.number()) }))
      .describe("Unless it is whole, why the cards at these places in `queue` wait. That changes without events."),
  })
  .meta({ id: "SwarmUpdate" });

export type SwarmUpdate = z.infer<typeof updateSchema>;

export const updateOperations = {
  getSwarmUpdate: {
    description: "Read what has changed in a swarm since an earlier reading, in brief.",
    method: "GET",
    path: "/api/swarms/:id/update",
    roles: READERS,
    input: z.strictObject({
      id,
      after: wholeNumber(0).optional().describe("The `lastEventId` of that reading. Without it, you get the whole."),
    }),
    output: updateSchema,
  },
} satisfies Record<string, Operation>;

/** Gives the swarm as it is now. A card that has not changed is the same object as before. */
export function applyUpdate(
  before: SwarmResult | undefined,
  { whole, order, reasons, ...swarm }: SwarmUpdate,
): SwarmResult {
  if (whole || !before) return swarm;
  const cards = new Map<string, CardView>(before.cards.map((card) => [card.id, card]));
  for (const card of swarm.cards) cards.set(card.id, card);
  for (const { waitingOn, places } of reasons) {
    for (const place of places) {
      const card = cards.get(swarm.queue[place] ?? "");
      if (card && !isSameWait(card.waitingOn, waitingOn)) cards.set(card.id, { ...card, waitingOn });
    }
  }
  return { ...swarm, cards: order?.flatMap((id) => cards.get(id) ?? []) ?? [...cards.values()] };
}

function isSameWait(one: CardView["waitingOn"], other: CardView["waitingOn"]): boolean {
  return one?.text === other?.text && one?.cardId === other?.cardId && one?.until === other?.until;
}
