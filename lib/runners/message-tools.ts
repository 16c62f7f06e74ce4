import { z } from "zod";
import { letterSchema, MESSAGING, shortText, WAIT_CHOICES, waitForMessage } from "../board/message";
import type { Peers } from "../operations/live-job";
import { receiptFor } from "../operations/messages/view";
import { pageOf } from "./briefing-text";
import { inboxText, notesPage, peersText } from "./message-text";
import type { News } from "./news";
import { defineTool, type Tool } from "./tool";

const STILL_WAITING = "Nothing has come yet. End your turn now: you will be told when the wait is over.";

const offset = z.int().min(0).optional();

/** What a card of a hybrid swarm talks with. The two that may wait run alone, since a waiting run holds no slot. */
export function messageTools(peers: Peers, news: News): Tool[] {
  return [sendMessage(peers, news), readMessages(peers, news), readNotes(peers, news), addNote(peers)];
}

function sendMessage(peers: Peers, news: News): Tool {
  return defineTool({
    name: "send_message",
    description: [
      "Send a short message to another card of this swarm, which gets it between its turns or when it starts.",
      `Send only what changes its work: you have ${MESSAGING.roundsPerPair} messages for each peer, and ${MESSAGING.sentPerCard} in all.`,
      `Ending your turn does not wait for a reply, but "wait" does.\n\n${peersText(peers.list())}`,
    ].join(" "),
    details: [
      "Its description also lists the card's peers. The recipient gets the path of a copy of the artifact.",
      "A command sends with `muster send`.",
    ],
    exclusive: true,
    input: letterSchema,
    describe: ({ to }) => `Message ${to}`,
    async call(letter) {
      const sent = await peers.send(letter);
      const reply =
        letter.wait && ((await news.awaitMessages(peers.waitForReply(sent.toId, letter.wait))) ?? STILL_WAITING);
      return [receiptFor(sent), reply].filter(Boolean).join("\n\n");
    },
  });
}

function readMessages(peers: Peers, news: News): Tool {
  return defineTool({
    name: "read_messages",
    description: "Read the messages that other cards have sent you since you last looked.",
    details: ["A command reads them with `muster inbox`."],
    exclusive: true,
    input: z.strictObject({
      wait: waitForMessage.describe(`If there is none, wait for one: ${WAIT_CHOICES}.`),
      offset: offset.describe("Read all that you have been given instead, a page at a time, from this character."),
    }),
    describe: ({ wait }) => (wait ? "Wait for a message" : "Read messages"),
    async call({ wait, offset }) {
      if (offset !== undefined) {
        return pageOf(inboxText(peers.inbox()), offset, news.pageCharacters);
      }
      if (wait) return (await news.awaitMessages(peers.waitForAny(wait))) ?? STILL_WAITING;
      return news.takeMessages() || "There is no new message.";
    },
  });
}

function readNotes(peers: Peers, news: News): Tool {
  return defineTool({
    name: "read_notes",
    description: "Read the notes that the cards of this swarm share, oldest first, a page at a time.",
    details: ["A command reads them with `muster notes`."],
    input: z.strictObject({ offset: offset.describe("The character to start at.") }),
    describe: () => "Read the shared notes",
    call: ({ offset = 0 }) => notesPage(peers.notes(), offset, news.pageCharacters),
  });
}

function addNote(peers: Peers): Tool {
  return defineTool({
    name: "add_note",
    description: "Add a finding or a decision to the notes that the cards of this swarm share. Nobody is interrupted.",
    details: ["A command adds one with `muster note`. People may add notes too."],
    input: z.strictObject({ text: shortText.describe(`At most ${MESSAGING.characters} characters.`) }),
    describe: () => "Add to the shared notes",
    call: ({ text }) => peers.addNote(text).then(() => "Added."),
  });
}
