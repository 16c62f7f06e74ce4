import { z } from "zod";
import { nameOf } from "./comment";
import { actorSchema } from "./event";

/** An entry in a hybrid swarm's shared notes. */
export const noteSchema = z
  .object({
    id: z.int(),
    author: actorSchema,
    card: z.object({ id: z.string(), key: z.string() }).nullable().describe("Set if a card's run wrote it."),
    text: z.string(),
    at: z.number(),
  })
  .meta({ id: "Note" });

export type Note = z.infer<typeof noteSchema>;

export function authorOf({ author, card }: Note): string {
  return card ? `the card ${JSON.stringify(card.key)}` : nameOf(author);
}
