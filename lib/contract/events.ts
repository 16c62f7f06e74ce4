import { z } from "zod";
import { eventSchema, eventTypeSchema } from "../board/event";
import { flag, text } from "../board/fields";
import { anyOf, cursor, id, limit, next } from "./inputs";
import { type Operation, READERS } from "./operation";

export const USUAL_EVENTS = 100;

export const eventOperations = {
  listEvents: {
    description: "List past events, oldest first, a page at a time.",
    method: "GET",
    path: "/api/events/past",
    roles: READERS,
    input: z.strictObject({
      swarm: id.optional().describe("Only this swarm's events."),
      card: id.optional().describe("Only this card's events."),
      type: anyOf(eventTypeSchema.options),
      actor: text().optional().describe("The name of whoever caused them."),
      newest: flag.optional().describe("Start from the newest, and go back."),
      limit: limit.describe(`The most that one page holds. Default: ${USUAL_EVENTS}.`),
      cursor,
    }),
    output: z.object({ events: z.array(eventSchema), next }),
  },
} satisfies Record<string, Operation>;
