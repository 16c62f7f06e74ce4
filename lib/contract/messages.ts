import { z } from "zod";
import { flag } from "../board/fields";
import { letterSchema, peerSchema, receivedSchema, shortText, WAIT_CHOICES, waitForMessage } from "../board/message";
import { noteSchema } from "../board/note";
import { cursor, id, idempotencyKey, limit, next } from "./inputs";
import { type Operation, READERS } from "./operation";
import { messageViewSchema } from "./views";

const notes = z.array(noteSchema).describe("Oldest first.");
const text = z.string().describe("What came of it, in a sentence.");

/** How the cards of a hybrid swarm talk. */
export const messageOperations = {
  listPeers: {
    description: "List the cards that a run of a hybrid swarm may message.",
    method: "GET",
    path: "/api/messages/peers",
    roles: ["run"],
    input: z.strictObject({}),
    output: z.object({ swarmId: z.string(), peers: z.array(peerSchema) }),
  },
  sendMessage: {
    description: "Send a message from a run's card to a peer. While it waits for a reply, the run holds no worker.",
    method: "POST",
    path: "/api/messages",
    roles: ["run"],
    input: letterSchema.extend({ idempotencyKey }),
    output: z.object({
      message: messageViewSchema,
      text,
      replied: z.boolean(),
      received: z.array(receivedSchema).describe("After a wait, all its new messages, whoever sent them."),
    }),
    creates: true,
  },
  readMessages: {
    description: "Take a run's unread messages. They then count as delivered.",
    method: "POST",
    path: "/api/messages/read",
    roles: ["run"],
    input: z.strictObject({
      wait: waitForMessage.describe(`If there is none, wait for one: ${WAIT_CHOICES}.`),
      all: flag.optional().describe("Include those that it has read."),
    }),
    output: z.object({ text, received: z.array(receivedSchema) }),
  },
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
