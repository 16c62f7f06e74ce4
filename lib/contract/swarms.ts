import { z } from "zod";
import { budgetChangeSchema } from "../board/budget";
import { text, wholeNumber } from "../board/fields";
import { placeChoiceSchema } from "../board/place";
import { planSchema } from "../board/plan";
import { SWARM_STANDINGS } from "../board/swarm";
import { anyOf, brief, creator, cursor, draft, id, idempotencyKey, limit, next, search, shelved, wait } from "./inputs";
import { APPROVERS, CREATORS, type Operation, OWNERS, post, READERS } from "./operation";
import { swarmResultSchema, swarmSummarySchema } from "./views";

function swarmVerb(verb: string, roles: Operation["roles"], description: string) {
  return post(`/api/swarms/:id/${verb}`, roles, description, z.strictObject({ id }), swarmResultSchema);
}

export const swarmOperations = {
  createSwarm: {
    description: "Check a plan, store it and start it.",
    method: "POST",
    path: "/api/swarms",
    roles: [...CREATORS, "run"],
    input: z.strictObject({
      plan: z.unknown(),
      draft,
      wait,
      brief,
      idempotencyKey,
      workers: wholeNumber(1).optional().describe("Replaces the plan's `workers`."),
      board: text().optional().describe("The board for a plan that names none."),
      base: text().optional().describe("The directory that a relative `dir` starts from. Default: the board's."),
      cwd: text().optional().describe("The directory to work in when neither the plan nor its board names one."),
      ...placeChoiceSchema.shape,
    }),
    document: { field: "plan", schema: planSchema.meta({ id: "Plan" }) },
    output: swarmResultSchema,
    creates: true,
  },
  listSwarms: {
    description: "List swarms, newest first. The hidden swarms of loose cards are left out.",
    method: "GET",
    path: "/api/swarms",
    roles: READERS,
    input: z.strictObject({
      board: text().optional().describe("Default: every board."),
      status: anyOf(SWARM_STANDINGS),
      profile: text().optional().describe("Only swarms that have a card for it."),
      creator,
      search: search("titles and goals"),
      shelved,
      limit,
      cursor,
    }),
    output: z.object({ swarms: z.array(swarmSummarySchema), next }),
  },
  getSwarm: {
    description: "Read a swarm with its phases and cards.",
    method: "GET",
    path: "/api/swarms/:id",
    roles: [...READERS, "run"],
    input: z.strictObject({ id, wait, brief }),
    output: swarmResultSchema,
  },
  startSwarm: swarmVerb("start", CREATORS, "Start a draft, freezing the profiles as they are now."),
  pauseSwarm: swarmVerb("pause", READERS, "Start nothing new, and let live runs finish."),
  resumeSwarm: swarmVerb(
    "resume",
    READERS,
    "End a pause, or waive a rehearsal. Only the owner may end someone else's pause.",
  ),
  cancelSwarm: swarmVerb("cancel", [...CREATORS, "run"], "Cancel every unfinished card, and stop the live runs."),
  retrySwarm: {
    ...swarmVerb(
      "retry",
      READERS,
      "Retry every card that is still needed and has failed, was cancelled, is deferred or needs attention. A failed rehearsal is run again.",
    ),
    input: z.strictObject({
      id,
      skipCancelled: z.boolean().optional().describe("Leave the cancelled cards as they are."),
    }),
  },
  setSwarmBudget: {
    ...swarmVerb("budget", OWNERS, "Set a swarm's budget. Cards that the old one stopped carry on."),
    input: z.strictObject({ id, ...budgetChangeSchema.shape }),
  },
  adoptConfig: swarmVerb("adopt-config", OWNERS, "Use the current profiles, from each card's next run."),
  shelveSwarm: swarmVerb("shelve", OWNERS, "Hide a finished swarm from the lists. It can still be read."),
  unshelveSwarm: swarmVerb("unshelve", OWNERS, "Bring a shelved swarm back, with any that it waits for."),
  approvePhase: post(
    "/api/phases/:id/approve",
    APPROVERS,
    "Open a phase's gate, now or ahead of time.",
    z.strictObject({ id }),
    swarmResultSchema,
  ),
} satisfies Record<string, Operation>;
