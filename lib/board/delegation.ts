import { z } from "zod";
import type { Card } from "./card";
import { globList, listOf, name, oneOf, text } from "./fields";
import { SIZES } from "./limits";
import { groupBy } from "./lists";
import type { Phase } from "./phase";
import { PHASE_MODES } from "./phase";
import type { PlannedCard } from "./plan";
import { canWrite, describeProfile, isAgent, type Policy, type Profile } from "./profile";
import type { Path } from "./refusal";
import type { Swarm } from "./swarm";
import { count } from "./words";

const key = name(SIZES.keyCharacters);

const taskSchema = z.strictObject({
  prompt: text().describe("All that its worker needs to know. It sees nothing of your own work or conversation."),
  title: text(SIZES.titleCharacters).optional().describe("What the board shows."),
  profile: key.optional().describe("Who does it."),
  key: key.optional().describe("Its name in `after` and in the results."),
  after: listOf(key).optional().describe("Keys of tasks that must be done first. It is given their results."),
  check: key.optional().describe("The name of a check that its work must pass."),
  owns: globList(SIZES.keyCharacters).optional().describe("Globs of the only files that it may change."),
});

export const delegateSchema = z.strictObject({
  tasks: z.array(taskSchema, "must be a list of tasks, each with a prompt").min(1, "must have at least one task"),
  mode: oneOf(...PHASE_MODES)
    .optional()
    .describe("Default: parallel. In sequence, each task is given the result of the one before."),
  profile: key.optional().describe("For the tasks that name none."),
});

export type DelegateInput = z.output<typeof delegateSchema>;

/** A card to be delegated, with its place in the request so that faults can point there. */
export type Task = PlannedCard & { path: Path };

/** What a caller asks to have done, whether it wrote a batch, a card or a plan. */
export interface DelegationRequest {
  title?: string;
  mode: Phase["mode"];
  tasks: Task[];
}

/** The children that one call made. */
export interface Batch {
  id: string;
  parentId: string;
  /** The latest run to ask for it. */
  runId: string;
  title: string;
  /** As it was asked for. The policy may make a sequence of a parallel batch. */
  mode: Phase["mode"];
  /** A hash of its tasks, so that a restarted run finds the batch that it had already made. */
  hash: string;
  createdAt: number;
}

/** What one caller may delegate, and what will come of it. The tool's description and its behaviour both read this. */
export interface Terms {
  /** Why it may not delegate at all. */
  refusal?: string;
  sequential: boolean;
  profiles: Profile[];
  defaultProfile: string | null;
  checks: string[];
  maxBatch: number;
}

export function termsFor(card: Card, profile: Profile, swarm: Swarm, { profiles, checks, delegation }: Policy): Terms {
  const allowed = delegatesOf(profile, profiles);
  const own = profile.name ?? swarm.profile;
  return {
    refusal: card.step === "work" ? refusalOf(card, profile, delegation.maxDepth) : "A review cannot be delegated.",
    sequential: swarm.sequential ?? profile.sequential ?? delegation.sequential,
    profiles: allowed,
    defaultProfile: allowed.some(({ name }) => name === own) ? own : null,
    checks: Object.keys(checks),
    maxBatch: delegation.maxBatch,
  };
}

/** The profiles among these that it may hand work to. */
export function delegatesOf({ delegates }: Profile, profiles: Profile[]): Profile[] {
  return profiles.filter(({ name }) => delegates?.includes(name ?? "") ?? true);
}

function refusalOf({ depth }: Card, { kind, name, tools, delegates }: Profile, maxDepth: number): string | undefined {
  if (depth >= maxDepth) {
    return `This card may not delegate: it is at depth ${depth}, and "delegation.maxDepth" is ${maxDepth}. Do the work here.`;
  }
  if (isAgent({ kind }) && !tools.includes("delegate"))
    return `The profile "${name}" does not have the tool "delegate".`;
  return delegates?.length === 0 ? `The profile "${name}" has nobody in its "delegates".` : undefined;
}

const IN_SEQUENCE =
  "Tasks run one at a time in the order given, whatever the mode. The call returns when all have ended, with their results in that order.";

const DELIVERY = {
  card:
    "Tasks run in the background, side by side, while you go on: the call returns at once, and their results are given to you between your turns. " +
    "You cannot complete until you have had them all. When you have nothing else to do, end your turn to wait for them.",
  outside: "Tasks run side by side unless you ask for a sequence. The call returns their results in the order given.",
};

export function describeDelegate(terms: Terms, caller: keyof typeof DELIVERY): string {
  const profiles = terms.profiles.map(describeProfile);
  return [
    `Hand work to other workers, as cards on the board. Put all that you can in one call, up to ${count(terms.maxBatch, "task")}.`,
    terms.sequential ? IN_SEQUENCE : DELIVERY[caller],
    terms.defaultProfile === null
      ? "Every task needs a profile, its own or the call's."
      : `A task with no profile goes to "${terms.defaultProfile}".`,
    ...(terms.checks.length > 0 ? [`Checks: ${terms.checks.join(", ")}.`] : []),
    profiles.length > 0 ? `Profiles:\n${profiles.join("\n")}` : "There is no profile to delegate to.",
  ].join("\n\n");
}

/** A batch that was sent only once all before it had ended begins a new wave. */
export function wavesOf<Child extends Pick<Card, "batchId" | "createdAt" | "endedAt">>(children: Child[]): Child[][] {
  const waves: Child[][] = [];
  for (const batch of groupBy(children, ({ batchId }) => batchId).values()) {
    const sentAt = batch[0]?.createdAt ?? 0;
    const last = waves.at(-1);
    if (last?.some(({ endedAt }) => endedAt === null || endedAt > sentAt)) last.push(...batch);
    else waves.push(batch);
  }
  return waves;
}

/** Whether an agent of this profile can change files, itself or through a child. */
export function mayWrite(profile: Profile, policy: Policy): boolean {
  return (
    canWrite(profile) || (profile.tools.includes("delegate") && delegatesOf(profile, policy.profiles).some(canWrite))
  );
}
