import { z } from "zod";
import { shortText } from "../board/message";
import { noteSchema } from "../board/note";
import { cursor, id, limit, next } from "./inputs";
import { type Operation, READERS } from "./operation";
import { messageViewSchema } from "./views";

const notes = z.array(noteSchema).describe("Oldest first.");

/** How the cards of a hybrid swarm talk. */
export const messageOperations = {
  listMessages: {
    description: "List the messages between a swarm's cards, oldest first, and its shared notes.",
    method: "GET",
    path: "/api/swarms/:id/messages",
    roles: READERS,
    input: z.strictObject({ id, limit, cursor }),
    output: z.object({ messages: z.array(messageViewSchema), notes, next }),
  },
  listNotes: {
    description: "Read a hybrid swarm's shared notes. A run's token reads those of its own swarm.",
    method: "GET",
    path: "/api/swarms/:id/notes",
    roles: [...READERS, "run"],
    input: z.strictObject({ id }),
    output: z.object({ notes }),
  },
  addNote: {
    description: "Add to a hybrid swarm's shared notes, under your name. No card is interrupted.",
    method: "POST",
    path: "/api/swarms/:id/notes",
    roles: [...READERS, "run"],
    input: z.strictObject({ id, text: shortText }),
    output: noteSchema,
    creates: true,
  },
} satisfies Record<string, Operation>;
