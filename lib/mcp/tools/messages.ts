import { z } from "zod";
import { duration } from "../../board/fields";
import { letterSchema, MESSAGING, type Received, shortText } from "../../board/message";
import { messagesText, PAGE_CHARACTERS, pageOf, READ_MESSAGES } from "../../runners/briefing-text";
import { inboxText, notesPage } from "../../runners/message-text";
import { newId } from "../../system/ids";
import { asRun, claimField } from "../as-run";
import { USUAL_SECONDS } from "../collect";
import { mcpTool } from "../tool";

/* For a claimed card of a hybrid swarm. */

const seconds = z
  .preprocess((wait) => (typeof wait === "boolean" ? Number(wait) * USUAL_SECONDS : wait), duration)
  .optional();
const HOW_LONG = `Ask for more than ${USUAL_SECONDS} only if your client allows long calls.`;
const offset = z.int().min(0).optional();

const sendMessage = mcpTool({
  name: "send_message",
  operation: "claim",
  description: `Send a short message from a card that you claimed to one of its peers, at most ${MESSAGING.roundsPerPair} times each.`,
  input: letterSchema.extend({
    claim: claimField,
    wait: seconds.describe(`The most seconds to wait for a reply. ${HOW_LONG}`),
  }),
  async call({ claim, ...letter }, visit) {
    // The call is repeated if the server restarts.
    const keyed = { ...letter, idempotencyKey: newId() };
    return answerOf(await asRun(claim, visit, (api) => api.sendMessage(keyed, visit.signal)));
  },
});

const readMessages = mcpTool({
  name: "read_messages",
  operation: "claim",
  description: "Read the messages that peers have sent a card that you claimed, since you last looked.",
  input: z.strictObject({
    claim: claimField,
    wait: seconds.describe(`If there is none, the most seconds to wait for one. ${HOW_LONG}`),
    offset: offset.describe("Read all of them instead, a page at a time, from this character."),
  }),
  async call({ claim, wait, offset }, visit) {
    const news = await asRun(claim, visit, (api) =>
      api.readMessages({ wait, all: offset !== undefined }, visit.signal),
    );
    return offset === undefined ? answerOf(news) : pageOf(inboxText(news.received), offset, PAGE_CHARACTERS);
  },
});

const notes = mcpTool({
  name: "notes",
  operation: "claim",
  description: "Read the notes that a claimed card shares with its hybrid swarm, or add to them.",
  input: z.strictObject({
    claim: claimField,
    add: shortText.optional().describe("A finding or a decision. Nobody is interrupted."),
    offset: offset.describe("The character to start reading at."),
  }),
  call: ({ claim, add, offset = 0 }, visit) =>
    asRun(claim, visit, async (api) => {
      const { swarmId: id } = await api.listPeers({});
      if (add !== undefined) return api.addNote({ id, text: add }).then(() => "Added.");
      return notesPage((await api.listNotes({ id })).notes, offset, PAGE_CHARACTERS);
    }),
});

function answerOf({ text, received }: { text: string; received: Received[] }): string {
  return `${text}\n\n${messagesText(received, { room: PAGE_CHARACTERS, howToReadMore: READ_MESSAGES })}`.trim();
}

export const messageTools = [sendMessage, readMessages, notes];
