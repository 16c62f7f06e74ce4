import { z } from "zod";
import { text, wholeNumber } from "../board/fields";
import { handoffSchema } from "../board/handoff";
import { id } from "./inputs";
import { type Operation, READERS } from "./operation";

export const handoffOperations = {
  getHandoff: {
    description: "Read a card's handoff alone, or only its start.",
    method: "GET",
    path: "/api/cards/:id/handoff",
    roles: READERS,
    input: z.strictObject({
      id,
      characters: wholeNumber(1).optional().describe("Cut its summary and its data to about this many each."),
    }),
    output: z.object({
      handoff: handoffSchema.nullable().describe("As the card has it."),
      cut: z.boolean().describe("Some of it was left out."),
    }),
  },
  searchHandoffs: {
    description: "Find the cards of a swarm whose summary, data or error mentions some text.",
    method: "GET",
    path: "/api/swarms/:id/handoffs",
    roles: READERS,
    input: z.strictObject({ id, search: text(1_000).describe("Text to find, in any case. It has no wildcards.") }),
    output: z.object({ cardIds: z.array(z.string()) }),
  },
} satisfies Record<string, Operation>;
