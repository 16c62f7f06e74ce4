import type { Budget } from "./budget";
import type { StoredTerms } from "./card-keys";
import type { Change } from "./event";
import type { Role } from "./fan-out";
import type { StoredFlag } from "./flag";
import type { Basis } from "./forecast";
import type { CardStep } from "./steps";
import { allows, type CardStatus, refuseCard, requireAllowed } from "./transitions";

/** What a blocked card needs of a person. `attention` is a fault in the set-up, or a bound that was reached. */
export const BLOCKS = ["answer", "permission", "budget", "swarm_budget", "conflict", "attention"] as const;
export type Block = (typeof BLOCKS)[number];

/** The models that a child takes in place of its profile's, by where they come from. */
export type Inheritance = Record<"parent" | "delegation", { model?: string | null; fallback?: string[] | null }>;

/** What a card is asked to do. */
export interface CardTerms extends StoredTerms {
  id: string;
  swarmId: string;
  phaseId: string;
  /** The card that delegated this one. */
  parentId: string | null;
  batchId: string | null;
  /** How many parents it has above it. */
  depth: number;
  /**
   * Children with the same `sequence` run one at a time. It is the id of their batch or, under the sequential policy,
   * of their parent.
   */
  sequence: string | null;
  inherited: Inheritance | null;
  /** What it is to work on, if its parent has `each`. */
  item: { value: unknown } | null;
  /** An agent added it to the swarm, so it counts against `delegation.maxCards`. */
  byAgent: boolean;
  /** Its place in the swarm: plan order, then order of creation. */
  position: number;
  key: string;
  title: string;
  /** The seconds that order the queue and make the forecast. */
  expected: number;
  basis: Basis;
  createdAt: number;
}

/** How far it has got. */
export interface CardProgress extends Budget {
  status: CardStatus;
  /** The step that its next run begins with. After `work`, the card has a handoff that is not yet trusted. */
  step: CardStep;
  /** Set if its parent has `each` or `bestOf`. */
  role: Role | null;
  /** How often a review has sent it back. */
  rounds: number;
  /** What came of its last conflict. */
  conflict: "sent_back" | "blocked" | null;
  /** The doubts about its latest handoff. Null if there are none. */
  flags: StoredFlag[] | null;
  /** Set while the card is cancelled by a drop. It holds the id of the card that the drop named, and this card's earlier state. */
  dropped: { with: string; was: Pick<CardProgress, "status" | "detail" | "blockedOn" | "surplus" | "endedAt"> } | null;
  priority: number;
  /** Failed runs, ever. The next run's attempt number is one more. */
  failures: number;
  /** The failures before the last retry by a person, which no longer count against `attempts`. */
  forgiven: number;
  interruptions: number;
  /** Deferrals in a row, and when the first of them was. */
  deferrals: number;
  deferredSince: number | null;
  notBefore: number | null;
  /** Why it failed, was cancelled, is blocked or was put back in the queue. */
  detail: string | null;
  blockedOn: Block | null;
  /** Cancelled because its phase had all the results that it needed. */
  surplus: boolean;
  endedAt: number | null;
}

export type Card = CardTerms & CardProgress;

export interface Dependency {
  cardId: string;
  afterId: string;
}

/** No bound has been approached and nothing has gone wrong. */
export const CLEAN_SLATE = {
  interruptions: 0,
  deferrals: 0,
  deferredSince: null,
  notBefore: null,
  detail: null,
  blockedOn: null,
  surplus: false,
  endedAt: null,
} satisfies Partial<CardProgress>;

export function hasEnded(status: CardStatus): boolean {
  return status === "done" || status === "failed" || status === "cancelled";
}

/** Whether it has come to something that a person can judge. */
export function hasResult(status: CardStatus): boolean {
  return hasEnded(status) || status === "review";
}

/** Whether its handoff should be shown: it is final, or on its way to being final. A dropped card's handoff is still shown. */
export function hasHandedOff({
  step,
  role,
  dropped,
  ...card
}: Pick<Card, "status" | "step" | "role" | "dropped">): boolean {
  const { status } = dropped?.was ?? card;
  return status === "done" || role === "runner_up" || (step !== "work" && !hasEnded(status));
}

function isOverBudget({ blockedOn }: Card): boolean {
  return blockedOn === "budget" || blockedOn === "swarm_budget";
}

export function queueCard(card: Card): Change<Card> {
  requireAllowed(card, "queue");
  return { next: { ...card, status: "queued" }, type: "card.queued" };
}

export function startCard(card: Card): Change<Card> {
  requireAllowed(card, "start");
  const next: Card = { ...card, status: "running", notBefore: null, detail: null };
  return { next, type: "card.started", data: { attempt: card.failures + 1, step: card.step } };
}

export function prioritizeCard(card: Card, priority: number): Change<Card> {
  if (card.status !== "queued") refuseCard(card, "Only a queued card has a place in the queue.");
  return { next: { ...card, priority }, type: "card.reordered", data: { priority } };
}

export function cancelCard(card: Card, now: number, detail: string | null = null, surplus = false): Change<Card> {
  requireAllowed(card, "cancel");
  const next: Card = { ...card, status: "cancelled", notBefore: null, blockedOn: null, detail, surplus, endedAt: now };
  return { next, type: "card.cancelled", data: { surplus } };
}

export function cancelSurplus(card: Card, now: number): Change<Card> {
  return cancelCard(card, now, "Not needed: its phase had enough results.", true);
}

/** Whether it is in the queue only until a pause ends: it was deferred, or an attempt failed. */
export function isPutOff({ status, notBefore }: Pick<Card, "status" | "notBefore">): boolean {
  return status === "queued" && notBefore !== null;
}

/** Its reviewing profile has left the verdict to a person, and could be asked again. */
export function isLeftByReviewer({ status, review }: Partial<Pick<Card, "status" | "review">>): boolean {
  return status === "review" && typeof review === "string";
}

/** A card that is put off tries now, and keeps the attempts that it has used. */
export function retryCard(card: Card): Change<Card> {
  if (isLeftByReviewer(card)) return { next: { ...card, ...CLEAN_SLATE, status: "queued" }, type: "card.retried" };
  if (isPutOff(card)) return { next: { ...card, ...CLEAN_SLATE }, type: "card.retried" };
  requireAllowed(card, "retry");
  const afresh = card.status !== "blocked" && { step: "work" as const, conflict: null };
  return {
    next: { ...card, ...CLEAN_SLATE, ...afresh, status: "queued", dropped: null, forgiven: card.failures },
    type: "card.retried",
  };
}

export function blockCard(card: Card, on: Block, question: string): Change<Card> {
  const next: Card = { ...card, status: "blocked", blockedOn: on, detail: question };
  return { next, type: "card.blocked", data: { on, question } };
}

export function answerCard(card: Card): Change<Card> {
  requireAllowed(card, "answer");
  if (card.blockedOn === "permission") refuseCard(card, "It asks for a permission: allow or deny it.");
  if (isOverBudget(card)) refuseCard(card, "A budget is spent: raise it.");
  return { next: { ...card, ...CLEAN_SLATE, status: "queued" }, type: "card.answered" };
}

/** If the run that asked is still waiting, it carries on; otherwise another starts. */
export function permitCard(card: Card, allowed: boolean, runWaits: boolean): Change<Card> {
  if (card.blockedOn !== "permission") refuseCard(card, "It is not asking for a permission.");
  const next: Card = { ...card, status: runWaits ? "running" : "queued", blockedOn: null, detail: null };
  return { next, type: "card.permitted", data: { allowed, action: card.detail } };
}

/** A card that was stopped by a budget tries again, and is stopped again if that is still too low. */
export function fundCard(card: Card, budget?: Budget): Change<Card> {
  const freed = isOverBudget(card) && { ...CLEAN_SLATE, status: "queued" as const };
  return { next: { ...card, ...budget, ...freed }, type: "card.funded", data: { ...budget } };
}

/** Replaces the card's flags of the same sort with these. */
export function flagCard(card: Card, flags: StoredFlag[], isReplaced: (flag: StoredFlag) => boolean): Change<Card> {
  const all = [...(card.flags?.filter((flag) => !isReplaced(flag)) ?? []), ...flags];
  // A flag that a follow-up has mended only awaits the merge, so it is not announced again.
  const data = { flags: flags.flatMap(({ kind, mended }) => (mended ? [] : kind)) };
  return { next: { ...card, flags: all.length > 0 ? all : null }, type: "card.flagged", data };
}

export function acceptFlags(card: Card, isAccepted: (flag: StoredFlag) => boolean): Change<Card> {
  const flags = card.flags?.map((flag) => (isAccepted(flag) ? { ...flag, accepted: true as const } : flag)) ?? null;
  return {
    next: { ...card, flags },
    type: "card.accepted",
    data: { flags: card.flags?.filter(isAccepted).map(({ kind }) => kind) },
  };
}

/** With `takeWork` it has still to be merged, and is done after that. */
export function markCardDone(card: Card, now: number, takeWork = false): Change<Card> {
  if (card.status === "running") refuseCard(card, "Cancel it first, or let it finish.");
  if (card.status === "review") refuseCard(card, "Approve it, which keeps its work, or cancel it first.");
  requireAllowed(card, "mark done");
  if (takeWork && allows(card.status, "take work")) {
    const next: Card = { ...card, ...CLEAN_SLATE, status: "queued", step: "merge", conflict: null, dropped: null };
    return { next, type: "card.queued", data: { marked: true } };
  }
  return {
    next: { ...card, ...CLEAN_SLATE, status: "done", dropped: null, endedAt: now },
    type: "card.done",
    data: { marked: true },
  };
}
