import { Refusal } from "./refusal";

export const CARD_STATUSES = [
  "draft",
  "queued",
  "running",
  "blocked",
  "review",
  "done",
  "failed",
  "cancelled",
] as const;
export type CardStatus = (typeof CARD_STATUSES)[number];

type Subject = { key: string; status: CardStatus };

interface Transition {
  from: CardStatus[];
  to: CardStatus[];
  /** What a caller is told of a card in any other status. */
  otherwise?: string;
}

/** How a card's status can change. The server's guards, the web app's buttons and the manual's diagram follow it. */
export const TRANSITIONS = {
  queue: { from: ["draft"], to: ["queued"], otherwise: "Only a draft can be queued." },
  start: { from: ["queued"], to: ["running"], otherwise: "Only a queued card can start." },
  "run ends": { from: ["running"], to: ["done", "review", "queued", "blocked", "failed"] },
  answer: { from: ["blocked"], to: ["queued"], otherwise: "Only a blocked card takes an answer." },
  permit: { from: ["blocked"], to: ["running", "queued"] },
  approve: {
    from: ["review"],
    to: ["done", "queued"],
    otherwise: "Only a card that is flagged, or awaits a person's review, can be approved.",
  },
  "request changes": {
    from: ["review", "done"],
    to: ["queued"],
    otherwise: "Only a card that is done, or awaits a person's review, can be asked for changes.",
  },
  retry: {
    from: ["blocked", "failed", "cancelled"],
    to: ["queued"],
    otherwise: "Only a failed, cancelled, blocked or deferred card can be retried.",
  },
  cancel: {
    from: ["draft", "queued", "running", "blocked", "review"],
    to: ["cancelled"],
    otherwise: "There is nothing to cancel.",
  },
  "mark done": {
    from: ["draft", "queued", "blocked", "failed", "cancelled"],
    to: ["done"],
    otherwise: "There is nothing to mark.",
  },
  "take work": { from: ["queued", "blocked", "failed", "cancelled"], to: ["queued"] },
  drop: { from: [...CARD_STATUSES], to: ["cancelled"] },
} satisfies Record<string, Transition>;

type Verb = keyof typeof TRANSITIONS;

export function allows(status: CardStatus, verb: Verb): boolean {
  return TRANSITIONS[verb].from.some((from) => from === status);
}

export function requireAllowed(card: Subject, verb: Verb): void {
  const { otherwise = "" }: Transition = TRANSITIONS[verb];
  if (!allows(card.status, verb)) refuseCard(card, otherwise);
}

export function refuseCard(card: Subject, advice: string): never {
  const status = card.status === "review" ? "in review" : card.status;
  throw new Refusal("wrong_state", `The card "${card.key}" is ${status}. ${advice}`);
}
