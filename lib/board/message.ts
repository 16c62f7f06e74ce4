import { z } from "zod";
import { hasEnded } from "./card";
import { duration, flag, name, nonBlank, text } from "./fields";
import { SIZES } from "./limits";
import { CARD_STATUSES, type CardStatus } from "./transitions";

/** Messages are cheap to send and costly to read, so every part of messaging has a limit. Times are in seconds. */
export const MESSAGING = {
  characters: 4_000,
  sentPerCard: 50,
  receivedPerCard: 100,
  roundsPerPair: 10,
  usualWait: 60,
  longestWait: 300,
  /** A run's clocks stop while it waits, so its `timeout` would never end a run that only waits. */
  waitingPerRun: 1_800,
  notesPerAuthor: 50,
  notesPerSwarm: 1_000,
} as const;

export const MESSAGE_STATES = ["queued", "delivered", "undeliverable"] as const;

/** A few words from one card to another. */
export interface Message {
  id: number;
  swarmId: string;
  fromId: string;
  toId: string;
  text: string;
  /** The path of Muster's own copy of a file. */
  artifact: string | null;
  /** Its sender asked to wait for a reply. */
  wantsReply: boolean;
  at: number;
  /** When a worker of the recipient was first given it. */
  deliveredAt: number | null;
}

/** An undeliverable message may still arrive if its recipient is retried. */
export function stateOf({ deliveredAt }: Pick<Message, "deliveredAt">, recipient: CardStatus) {
  if (deliveredAt !== null) return "delivered";
  return hasEnded(recipient) ? "undeliverable" : "queued";
}

export const receivedSchema = z
  .object({
    id: z.int(),
    from: z.string().describe("The name to reply to: the sender's key, or its id if another peer has that key."),
    text: z.string(),
    artifact: z.string().nullable().describe("The path of Muster's own copy of the file."),
    wantsReply: z.boolean(),
  })
  .meta({ id: "ReceivedMessage" });

export type Received = z.infer<typeof receivedSchema>;

export const peerSchema = z
  .object({
    name: z.string().describe("What to put in `to`: its key, or its id if another peer has that key."),
    id: z.string(),
    title: z.string(),
    status: z.enum(CARD_STATUSES),
    relation: z.enum(["parent", "sibling", "child"]).describe("The cards of a plan are siblings."),
  })
  .meta({ id: "Peer" });

export type Peer = z.infer<typeof peerSchema>;

export const shortText = nonBlank(MESSAGING.characters);

/** Reads as seconds. */
export const waitForMessage = z
  .union([flag, duration], "must be true, or a number of seconds")
  .transform((wait) => (wait === true ? MESSAGING.usualWait : Number(wait)))
  .refine((seconds) => seconds <= MESSAGING.longestWait, `must be at most ${MESSAGING.longestWait} seconds`)
  .optional();

export const WAIT_CHOICES = `true for up to ${MESSAGING.usualWait} seconds, or a number of seconds up to ${MESSAGING.longestWait}`;

export const letterSchema = z.strictObject({
  to: name(SIZES.keyCharacters).describe("The key of a peer."),
  text: shortText.describe(`At most ${MESSAGING.characters} characters. Put anything longer in the artifact.`),
  artifact: text(4096).optional().describe("The path of a file in the workspace, to send a copy of."),
  wait: waitForMessage.describe(`Wait for a reply: ${WAIT_CHOICES}.`),
});

/** What a card asks to have sent. */
export type Letter = z.output<typeof letterSchema>;
