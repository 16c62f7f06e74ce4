import { z } from "zod";
import { attachmentSchema } from "../board/attachment";
import { termsSchema } from "../board/card-keys";
import { commentSchema } from "../board/comment";
import { bestOfSchema, ROLES } from "../board/fan-out";
import { flagSchema } from "../board/flag";
import { pullRequestSchema } from "../board/github";
import { handoffSchema } from "../board/handoff";
import { MESSAGE_STATES } from "../board/message";
import { FAILURE_RULES, PHASE_MODES, PHASE_STATUSES } from "../board/phase";
import { profileSchema } from "../board/profile";
import { rehearsalSchema } from "../board/rehearsal";
import { OUTCOME_KINDS, RUN_PURPOSES, RUN_STAGES } from "../board/run";
import { CARD_STEPS } from "../board/steps";
import { SWARM_STANDINGS, SWARM_STATUSES, TOPOLOGIES, WORKSPACES } from "../board/swarm";
import { CARD_STATUSES } from "../board/transitions";
import { usageSchema } from "../board/usage";
import { VERIFICATION_KINDS, verificationSchema } from "../board/verification";
import { waitingSchema } from "../board/waiting";

/* Swarms, cards and runs as operations answer with them. Times are milliseconds since 1970; durations are seconds. */

const time = z.number().nullable();

export const budgetViewSchema = z
  .object({
    tokens: z.number().nullable().describe("Null is no limit."),
    usd: z.number().nullable(),
    spentTokens: z.number().describe("Cached tokens do not count."),
    spentUsd: z.number().describe("Of the requests that had a price."),
  })
  .meta({ id: "Budget" });

export const cardViewSchema = z
  .object({
    id: z.string(),
    key: z.string(),
    title: z.string(),
    swarmId: z.string(),
    phase: z.string().describe("The name of its phase."),
    profile: z.string().nullable(),
    run: z.string().nullable().describe("Its own command, if it has one."),
    url: z.string().nullable().describe("Where it came from, such as an issue."),
    status: z.enum(CARD_STATUSES),
    after: z.array(z.string()).describe("Keys."),
    parent: z.string().nullable().describe("The key of the card that delegated it, or fanned out into it."),
    parentId: z.string().nullable(),
    sequence: z.string().nullable().describe("The id of its batch, if it is a child that takes its turn in one."),
    each: z.string().nullable().describe("KEY.FIELD, if it has one child for each item of that list."),
    bestOf: bestOfSchema.nullable().describe("Its number of candidates, or their profiles."),
    role: z
      .enum(ROLES)
      .nullable()
      .describe(
        "Set if its parent has `each` or `bestOf`. Approving a `candidate` that is done, or a `runner_up`, makes it the `winner`.",
      ),
    stage: z.enum(RUN_STAGES).nullable().describe("Of its run, while it is running."),
    machine: z.string().nullable().describe("That of its latest run, unless it is the board's own."),
    priority: z.number(),
    estimate: z.number().nullable(),
    attempts: z.number().describe("The attempt number of its latest run; 0 before the first."),
    waitingOn: waitingSchema.nullable(),
    error: z.string().nullable(),
    handoff: handoffSchema
      .nullable()
      .describe(
        "Until the card is done, it is only what its worker has put forward. A dropped card keeps the one that it had.",
      ),
    verifiedBy: z
      .array(z.enum(VERIFICATION_KINDS))
      .describe("What the handoff has passed. It is empty unless the card counts as verified."),
    flags: z.array(flagSchema).describe("Doubts about its handoff that no person has accepted."),
    trust: z
      .enum(["verified", "flagged", "unverified"])
      .nullable()
      .describe(
        "`unverified` is an agent's word alone. Null with no handoff, once dropped, and for an untested command.",
      ),
    step: z.enum(CARD_STEPS).describe("How far it has got on the way to done."),
    dropped: z.boolean().describe("It is cancelled because it was dropped, which can be undone."),
    surplus: z.boolean().describe("It is cancelled as no longer wanted, so a barrier or a sequence passes it over."),
    review: z
      .union([z.literal(true), z.string()])
      .nullable()
      .describe("True for a person, or a profile's name."),
    rounds: z.number().describe("How often a review has sent it back."),
    model: z.string().nullable().describe("The model that really answered last."),
    fallback: z.boolean().describe("That model was not the first choice."),
    usage: usageSchema,
    activity: z.string().nullable().describe("The latest line from its live run."),
    startedAt: time.describe("When its latest run started."),
    endedAt: time,
    workedSeconds: z.number().describe("Of all its runs. While it is running, add the time since `startedAt`."),
  })
  .meta({ id: "Card" });

export const runViewSchema = z
  .object({
    id: z.string(),
    purpose: z.enum(RUN_PURPOSES),
    stage: z.enum(RUN_STAGES),
    attempt: z.number(),
    label: z.string().describe('What it was for, such as "Attempt 2", "Review", "Rework 1", "Follow-up 1" or "Merge".'),
    outcome: z.enum(OUTCOME_KINDS).nullable().describe("Null while it is live."),
    detail: z.string().nullable().describe("The error, question or reason that came with the outcome."),
    profile: profileSchema,
    machine: z.string().nullable().describe("The machine that claimed it from a queue."),
    usage: usageSchema,
    startedAt: z.number(),
    endedAt: time,
  })
  .meta({ id: "Run" });

const linkSchema = z.object({
  id: z.string(),
  swarmId: z.string(),
  key: z.string(),
  title: z.string(),
  status: z.enum(CARD_STATUSES),
});

const nameplateSchema = linkSchema.pick({ id: true, key: true, title: true });

export const messageViewSchema = z
  .object({
    id: z.int(),
    from: nameplateSchema,
    to: nameplateSchema,
    text: z.string(),
    artifact: z.string().nullable().describe("The path of Muster's own copy of the file."),
    state: z.enum(MESSAGE_STATES).describe("It is undeliverable if its recipient has ended without it."),
    at: z.number(),
    deliveredAt: time,
  })
  .meta({ id: "Message" });

/**
 * If the view and the card's terms have a field of the same name, such as `attempts`, the view's field wins. `planned`
 * has the term.
 */
export const cardDetailSchema = termsSchema
  .extend({
    ...cardViewSchema.shape,
    item: z.unknown().optional().describe("What it works on, if its parent has `each`."),
    workspace: z.string().describe("The directory that it works in."),
    branch: z.string().nullable().describe("In a worktree swarm, where its work is unless that has been merged."),
    changed: z.boolean().describe("In a worktree swarm, whether it has a change that is merged or may yet be."),
    mergedInto: z
      .string()
      .nullable()
      .describe("For a done card, the branch of yours that has its work, whether Muster merged it or git."),
    reopenable: z.boolean().describe("It is done, and can still be asked for changes."),
    leftOut: z.string().nullable().describe("Names the files that its worker wrote and its commit lacks."),
    verifications: z.array(verificationSchema).describe("Of all its attempts, oldest first."),
    planned: z
      .record(z.string(), z.unknown())
      .describe("What it sets itself, as a plan would have it, less its `after`."),
    version: z.string().describe("Changes whenever `planned` does."),
    resolvedProfile: profileSchema.nullable().describe("What its next run would use."),
    budget: budgetViewSchema,
    prerequisites: z.array(linkSchema),
    dependents: z.array(linkSchema),
    children: z.array(cardViewSchema).describe("In brief."),
    comments: z.array(commentSchema).describe("Oldest first."),
    told: z.array(commentSchema).describe("Steering, answers and requests for changes since its latest run began."),
    attachments: z.array(attachmentSchema).describe("Oldest first."),
    messages: z.array(messageViewSchema).describe("To it and from it, oldest first."),
    runs: z.array(runViewSchema).describe("Oldest first."),
  })
  .meta({ id: "CardDetail" });

export const phaseViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    mode: z.enum(PHASE_MODES),
    status: z.enum(PHASE_STATUSES).describe("`waiting` until it opens; `needs_you` when only its gate holds it."),
    workers: z.number().nullable(),
    need: z.number().nullable(),
    barrier: z.boolean(),
    onFailure: z.enum(FAILURE_RULES),
    gate: z.enum(["closed", "approved"]).nullable(),
    version: z.string().describe("Changes whenever its name or a setting does."),
  })
  .meta({ id: "Phase" });

export const swarmSummarySchema = z
  .object({
    id: z.string(),
    title: z.string(),
    status: z.enum(SWARM_STATUSES),
    standing: z
      .enum(SWARM_STANDINGS)
      .describe(
        "What to tell a person: its status, but `stopped` if cards were cancelled and none failed, and `needs_you` while its pull request is held.",
      ),
    board: z.string(),
    counts: z
      .record(z.enum(CARD_STATUSES), z.number())
      .describe("Its cards, by status, less candidates that have lost."),
    dropped: z.number().describe("How many of the cancelled cards were dropped."),
    flagged: z.number().describe("How many done cards have a flag that holds the merge."),
    createdAt: z.number(),
    startedAt: time,
    settledAt: time,
    shelvedAt: time.describe("A shelved swarm is out of the lists, and can be read but not changed."),
  })
  .meta({ id: "SwarmSummary" });

const builtOnSchema = nameplateSchema.extend({ merged: z.boolean().describe("A merge has taken its work already.") });

export const swarmResultSchema = swarmSummarySchema
  .extend({
    goal: z.string().nullable(),
    dir: z.string().nullable(),
    profile: z.string().nullable().describe("It does the cards that name nobody else."),
    loose: z.boolean().describe("True for the hidden swarm around a loose card."),
    workspace: z.enum(WORKSPACES).nullable().describe("Null for a draft that leaves the choice to its start."),
    topology: z.enum(TOPOLOGIES),
    setup: z.string().nullable(),
    copy: z.array(z.string()),
    check: z.string().nullable().describe("The plan's own, which holds after every merge."),
    protect: z.array(z.string()),
    holdout: z.array(z.string()),
    rehearsal: rehearsalSchema.nullable(),
    checking: z.boolean().describe("Its cards have come to rest, and all their checks are running on its branch."),
    version: z.string().describe("Changes whenever a key that can be edited does."),
    git: z
      .object({
        branch: z.string().describe("Has the work of its done cards."),
        base: z.string().describe("The commit that this was cut from."),
        into: z.string().nullable().describe("The branch that a merge goes into by default."),
        merged: z
          .object({
            into: z.string().describe("A branch, or remote/branch."),
            pushed: z.boolean(),
            url: z.string().nullable().describe("The address that the remote printed, where a merge can be asked for."),
            at: z.number(),
          })
          .nullable()
          .describe("The latest merge or push, unless a card has been done since."),
        cards: z.number().describe("How many done cards have a change on the branch."),
        unmerged: z.number().describe("How many of those have been done since the latest merge."),
        notTaken: z.number().describe("How many were marked done, with their changes left out."),
        builtOn: z
          .array(builtOnSchema)
          .describe("The cards whose work a loose card starts from, and its merge brings."),
        empty: z.boolean().describe("No done card has changed a file, so there is nothing to merge."),
      })
      .nullable(),
    pullRequest: pullRequestSchema.nullable(),
    inputs: z.record(z.string(), z.string()).describe("The values with which its saved plan was started."),
    delegatedBy: z
      .string()
      .nullable()
      .describe("The id of the card whose plan this is. Its cards are that card's children."),
    warnings: z.array(z.string()),
    workers: z.object({
      busy: z.number(),
      limit: z.number().describe("The lower of its own and the server's."),
      own: z.number().nullable(),
    }),
    usage: usageSchema.describe("Of its model requests."),
    budget: budgetViewSchema,
    outdated: z.boolean().describe("The config's profiles have changed since it froze them."),
    phases: z.array(phaseViewSchema),
    cards: z.array(cardViewSchema).describe("In plan order, then in order of creation."),
    queue: z.array(z.string()).describe("Ids of the queued cards, by phase and then in the order they would start."),
    lastEventId: z.number().describe("Follow the events after this one to stay up to date."),
  })
  .meta({ id: "Swarm" });

export type BudgetView = z.infer<typeof budgetViewSchema>;
export type BuiltOn = z.infer<typeof builtOnSchema>;
export type CardView = z.infer<typeof cardViewSchema>;
export type CardDetail = z.infer<typeof cardDetailSchema>;
export type MessageView = z.infer<typeof messageViewSchema>;
export type RunView = z.infer<typeof runViewSchema>;
export type PhaseView = z.infer<typeof phaseViewSchema>;
export type SwarmSummary = z.infer<typeof swarmSummarySchema>;
export type SwarmResult = z.infer<typeof swarmResultSchema>;
