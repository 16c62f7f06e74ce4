import { z } from "zod";
import { budgetSchema } from "./budget";
import { CARD_KEYS, plannedCardSchema } from "./card-keys";
import { flag, listOf, name, nonBlank, oneOf, text, wholeNumber } from "./fields";
import { SIZES } from "./limits";
import { FAILURE_RULES, PHASE_MODES } from "./phase";
import { writtenSandbox } from "./sandbox";
import { TOPOLOGIES, WORKSPACES } from "./swarm";

const key = name(SIZES.keyCharacters);
const title = text(SIZES.titleCharacters);

export const plannedPhaseSchema = z.strictObject({
  name: key.optional().describe("The phase's name. Unique in the plan."),
  mode: oneOf(...PHASE_MODES)
    .optional()
    .describe("Its cards run side by side (the default), or in the order written."),
  workers: wholeNumber(1).optional().describe("The most cards of this phase that run at once."),
  need: wholeNumber(1)
    .optional()
    .describe("The phase is complete once this many cards are done. The rest are cancelled."),
  approve: flag.optional().describe("When true, the phase stays closed until a person approves it."),
  barrier: flag.optional().describe("When false, the phase opens as soon as the one before it opens."),
  onFailure: oneOf(...FAILURE_RULES)
    .optional()
    .describe("With continue, a failed card does not hold up its sequence or later phases."),
  cards: z.array(plannedCardSchema, "must be a list of cards").optional().describe("The phase's cards."),
});

export const sequentialSchema = z.strictObject({
  sequential: flag.optional().describe("When true, children run one at a time while their parent waits."),
});

export const planSchema = z.strictObject({
  title: title.optional().describe("What the board calls the swarm."),
  goal: text().optional().describe("What the swarm is for. Every card is told."),
  board: key.optional().describe("The board that the swarm goes on."),
  dir: text().optional().describe("The directory that the cards work in."),
  workspace: oneOf(...WORKSPACES)
    .optional()
    .describe("Where each card works."),
  base: key.optional().describe("What the swarm's branch is cut from. Default: HEAD."),
  setup: text().optional().describe("A command that prepares each new worktree."),
  copy: listOf(name(SIZES.titleCharacters))
    .optional()
    .describe("Untracked files to copy into each worktree. They are never committed."),
  check: nonBlank().optional().describe("The project's check. It must hold after every merge, beside each card's own."),
  protect: CARD_KEYS.protect.written.optional().describe("Globs of files that no worker may change."),
  holdout: listOf(name(SIZES.titleCharacters))
    .optional()
    .describe("Untracked files and folders that checks get and the sandbox hides from workers."),
  rehearse: flag.optional().describe("When false, the swarm starts without first trying `setup` and the checks."),
  review: CARD_KEYS.review.written.optional().describe("The review for cards that set none."),
  sandbox: writtenSandbox.optional().describe("Whether its processes are confined, or what else they may reach."),
  profile: key.optional().describe("The profile for cards that name no profile and no command."),
  workers: wholeNumber(1).optional().describe("The most cards of this swarm that run at once."),
  budget: budgetSchema.optional().describe("The most that all its agents may spend together."),
  delegation: sequentialSchema.optional().describe("How children run."),
  topology: oneOf(...TOPOLOGIES)
    .optional()
    .describe("In a hybrid swarm, cards may message each other and share notes."),
  phases: z
    .array(plannedPhaseSchema, "must be a list of phases")
    .optional()
    .describe("Groups of cards, which open in order."),
  cards: z
    .array(plannedCardSchema, "must be a list of cards")
    .optional()
    .describe("The cards of a single parallel phase, in place of `phases`."),
});

export const addedCardSchema = plannedCardSchema.extend({
  phase: key.optional().describe("The name of its phase. Default: the last."),
});

export const looseCardSchema = plannedCardSchema.extend({
  after: listOf(key).optional().describe("Ids of cards that must all be done first."),
  board: key.optional(),
});

export type Plan = z.output<typeof planSchema>;
export type PlannedPhase = z.output<typeof plannedPhaseSchema>;
export type PlannedCard = z.output<typeof plannedCardSchema>;
