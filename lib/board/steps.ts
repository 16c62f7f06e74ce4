import { fansOut, type Role } from "./fan-out";

/** What decides which steps a card has. */
interface StepTerms {
  inWorktree: boolean;
  /** Whether it has a check or an `output` schema. */
  isChecked?: boolean;
  review: true | string | null;
  bestOf?: number | string[] | null;
  role?: Role | null;
}

type StepEvent = "card.queued" | "card.submitted" | "card.checked" | "card.approved";

interface Step {
  /** A worker or a reviewer starts a run of its own. The server carries on in the worker's run. */
  by: "worker" | "reviewer" | "server";
  /** The stage of a run that is doing it. */
  stage: "working" | "checking" | "merging";
  applies(terms: StepTerms): boolean;
  /** The event that is recorded when a card reaches this step, unless the previous step has a `passed` event. */
  reached: StepEvent;
  passed?: StepEvent;
  /** As in "it is checking" and "it is to be checked". */
  words: { doing: string; done: string };
}

export const CARD_STEPS = ["work", "check", "review", "merge"] as const;
export type CardStep = (typeof CARD_STEPS)[number];

/** How a handoff earns trust. A card takes the steps that apply to it, in the order of `CARD_STEPS`. */
export const STEPS: Record<CardStep, Step> = {
  work: {
    by: "worker",
    stage: "working",
    applies: () => true,
    reached: "card.queued",
    words: { doing: "working", done: "done" },
  },
  check: {
    by: "server",
    stage: "checking",
    applies: ({ inWorktree, isChecked = false, bestOf }) => !bestOf && (inWorktree || isChecked),
    reached: "card.submitted",
    words: { doing: "checking", done: "checked" },
  },
  review: {
    by: "reviewer",
    stage: "working",
    applies: ({ review, role }) => review !== null && role !== "candidate",
    reached: "card.checked",
    passed: "card.approved",
    words: { doing: "reviewing", done: "reviewed" },
  },
  merge: {
    by: "server",
    stage: "merging",
    // A card with `bestOf` sees its winner through this step.
    applies: ({ inWorktree, bestOf, role }) => Boolean(bestOf) || (inWorktree && role !== "candidate"),
    reached: "card.checked",
    words: { doing: "merging", done: "merged" },
  },
};

/** Gives nothing once the card has taken its last step. */
export function stepAfter(step: CardStep, terms: StepTerms): CardStep | undefined {
  return CARD_STEPS.slice(CARD_STEPS.indexOf(step) + 1).find((later) => STEPS[later].applies(terms));
}

export function eventBetween(from: CardStep, to: CardStep): StepEvent {
  return STEPS[from].passed ?? STEPS[to].reached;
}

/** The profile whose worker takes a card's next step. The server's steps, and a person's review, have none. */
export function workerOf(
  card: Pick<StepTerms, "review" | "bestOf"> & { step: CardStep; profile: string | null; each?: string | null },
): string | null {
  const { step, profile, review } = card;
  if (STEPS[step].by === "worker") return fansOut(card) ? null : profile;
  return STEPS[step].by === "reviewer" && review !== true ? review : null;
}
