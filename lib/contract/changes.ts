import { z } from "zod";
import { flag, name, nonBlank } from "../board/fields";
import { SIZES } from "../board/limits";
import { cardVerb } from "./cards";
import { id } from "./inputs";
import { APPROVERS, type Operation, OWNERS, READERS } from "./operation";
import { swarmResultSchema } from "./views";

const diffSchema = z
  .object({
    files: z.array(
      z.object({
        path: z.string().describe("From the top of the repository."),
        from: z.string().nullable().describe("Its old path, if it was renamed."),
        added: z.number(),
        removed: z.number(),
        binary: z.boolean(),
      }),
    ),
    patch: z.string().describe("As `git diff` writes it."),
    truncated: z.boolean().describe("The patch was too large, and lacks the last files."),
  })
  .meta({ id: "Diff" });

export type Diff = z.infer<typeof diffSchema>;

const run = z
  .string()
  .optional()
  .describe("The card's latest run when you looked. If there has been another, you get 409.");
const words = nonBlank(100_000);

export const changeOperations = {
  approveCard: cardVerb(
    "approve",
    APPROVERS,
    "Approve a card that awaits review. In a worktree swarm it is then merged.",
    { run, text: words.optional() },
  ),
  requestChanges: cardVerb(
    "request-changes",
    APPROVERS,
    "Send a card that awaits review back to its worker, with feedback. It uses no attempt.",
    { run, text: words },
  ),
  getCardDiff: {
    description: "Read what a card of a worktree swarm has changed, so far or in the end.",
    method: "GET",
    path: "/api/cards/:id/diff",
    roles: READERS,
    input: z.strictObject({ id }),
    output: diffSchema,
  },
  getSwarmDiff: {
    description: "Read what a worktree swarm's done cards have changed together.",
    method: "GET",
    path: "/api/swarms/:id/diff",
    roles: READERS,
    input: z.strictObject({ id }),
    output: diffSchema,
  },
  mergeSwarm: {
    description: "Merge a swarm's branch into one of yours, or push it. Uncommitted work is never overwritten.",
    method: "POST",
    path: "/api/swarms/:id/merge",
    roles: OWNERS,
    input: z.strictObject({
      id,
      into: name(SIZES.keyCharacters).optional().describe("Default: the branch that the swarm was cut from."),
      push: name(SIZES.keyCharacters)
        .optional()
        .describe("A remote to push the swarm's branch to, instead of merging."),
      partial: flag.optional().describe("Take the done cards of a swarm that is not done."),
    }),
    output: swarmResultSchema,
  },
} satisfies Record<string, Operation>;
