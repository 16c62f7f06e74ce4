import { z } from "zod";
import { budgetSchema } from "./budget";
import { duration, flag, listOf, name, oneOf, text, timeLimit, wholeNumber } from "./fields";
import { SIZES } from "./limits";
import { FAILURE_RULES, PHASE_MODES } from "./phase";
import { TOPOLOGIES, WORKSPACES } from "./swarm";

const key = name(SIZES.keyCharacters);
const title = text(SIZES.titleCharacters);

export const plannedCardSchema = z.strictObject({
  key: key.optional().describe("The card's name in `after`. Unique in its swarm."),
  title: title.optional().describe("What the board shows."),
  prompt: text().optional().describe("What to do."),
  profile: key.optional().describe("The profile that does it."),
  run: text().optional().describe("A shell command that does it, in place of a profile."),
  model: key.optional().describe("Overrides the profile's model: endpoint/model."),
  after: listOf(key).optional().describe("Cards that must all be done first."),
  priority: wholeNumber().optional().describe("Higher goes first."),
  estimate: duration.optional().describe("The expected duration, which orders the queue."),
  attempts: wholeNumber(1).optional().describe("Tries in all."),
  timeout: timeLimit.optional().describe("The limit for one run."),
  budget: budgetSchema.optional().describe("The most that its agent may spend, over all its attempts."),
  check: text().optional().describe("A named check, or a command, that must exit 0 before the card is done."),
  output: z
    .record(z.string(), z.unknown(), "must be a JSON Schema")
    .optional()
    .describe("A JSON Schema for its handoff's data."),
  review: z
    .union([flag, key], "must be true, or the name of a profile")
    .optional()
    .describe("True for a person, or a profile's name."),
  rounds: wholeNumber(0)
    .optional()
    .describe("How often a reviewing profile may send it back, before a person is asked."),
  owns: listOf(name(SIZES.titleCharacters)).optional().describe("Globs of the files that it may change."),
  peers: listOf(key).optional().describe("In a hybrid swarm, the only cards that it may message. Default: all."),
  status: oneOf("done").optional().describe("Marks work that is already finished."),
});

export const plannedPhaseSchema = z.strictObject({
  name: key.optional().describe("What the board calls it."),
  mode: oneOf(...PHASE_MODES)
    .optional()
    .describe("Its cards run side by side (the default), or in the order written."),
  workers: wholeNumber(1).optional().describe("The most cards of this phase that run at once."),
  need: wholeNumber(1).optional().describe("Complete once this many cards are done; the rest are cancelled."),
  approve: flag.optional().describe("A person opens this phase."),
  barrier: flag.optional().describe("When false, the phase opens as soon as the one before it opens."),
  onFailure: oneOf(...FAILURE_RULES)
    .optional()
    .describe("With continue, a failed card holds up nothing."),
  cards: z.array(plannedCardSchema, "must be a list of cards").optional().describe("Its cards."),
});

export const sequentialSchema = z.strictObject({
  sequential: flag.optional().describe("Children run one at a time, while their parent waits."),
});

export const planSchema = z.strictObject({
  title: title.optional().describe("What the board calls the swarm."),
  goal: text().optional().describe("What the swarm is for. Every card is told."),
  board: key.optional().describe("The board that it goes on."),
  dir: text().optional().describe("The directory that the cards work in."),
  workspace: oneOf(...WORKSPACES)
    .optional()
    .describe("Where each card works."),
  base: key.optional().describe("What the swarm's branch is cut from. Default: HEAD."),
  setup: text().optional().describe("A command that prepares each new worktree."),
  copy: listOf(name(SIZES.titleCharacters))
    .optional()
    .describe("Untracked files to copy into each worktree. Never committed."),
  profile: key.optional().describe("For cards that name no profile and no command."),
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
  cards: z.array(plannedCardSchema, "must be a list of cards").optional().describe("One parallel phase."),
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
