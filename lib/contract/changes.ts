import { z } from "zod";
import { flag, name, nonBlank } from "../board/fields";
import { FLAG_KINDS } from "../board/flag";
import { SIZES } from "../board/limits";
import { cardVerb } from "./cards";
import { id } from "./inputs";
import { APPROVERS, FILE, type Operation, OWNERS, post, READERS } from "./operation";
import { swarmResultSchema } from "./views";

const diffSchema = z
  .object({
    commit: z.string().nullable().describe("The commit that it shows. Name it in a verdict or a merge."),
    files: z
      .array(
        z.object({
          path: z.string().describe("From the top of the repository."),
          from: z.string().nullable().describe("Its old path, if it was renamed."),
          added: z.number(),
          removed: z.number(),
          binary: z.boolean(),
          generated: z.boolean().describe("A lockfile, or another that a program writes."),
          blobs: z
            .object({ before: z.string().nullable(), after: z.string().nullable() })
            .describe("Git's ids of its contents. Null where it is absent, or a submodule."),
          truncated: z.boolean().describe("The patch lacks some or all of its lines. Ask for it by its `path`."),
        }),
      )
      .describe("Every file that changed, however large the change."),
    patch: z.string().describe("As `git diff` writes it."),
    truncated: z.boolean().describe("One of the files is."),
  })
  .meta({ id: "Diff" });

export type Diff = z.infer<typeof diffSchema>;

const run = z
  .string()
  .optional()
  .describe("The card's latest run when you looked. If there has been another, you get 409.");
const commit = z
  .string()
  .optional()
  .describe("The `commit` of the diff that you read. If the work has changed since, you get 409.");
const flags = z
  .array(z.enum(FLAG_KINDS))
  .optional()
  .describe("The kinds of flag that you saw. If it has gained another that holds the merge, you get 409.");
const path = z.string().min(1).optional().describe("Only this file, with as much of its patch as one answer holds.");
const blobInput = z.strictObject({
  id,
  blob: z.string().describe("One of the `blobs` of a file in the diff. Any other gets 409."),
});
const words = nonBlank(100_000);

export const changeOperations = {
  approveCard: cardVerb(
    "approve",
    APPROVERS,
    "Approve a card that awaits review, or a done one that is flagged. Either way, its flags are accepted.",
    { run, commit, flags, text: words.optional() },
  ),
  requestChanges: cardVerb(
    "request-changes",
    APPROVERS,
    "Send a card that awaits review, or a done one that you have not merged, back to its worker with feedback. It uses no attempt.",
    { run, commit, text: words },
  ),
  getCardDiff: {
    description: "Read what a card of a worktree swarm has changed, so far or in the end.",
    method: "GET",
    path: "/api/cards/:id/diff",
    roles: READERS,
    input: z.strictObject({ id, path }),
    output: diffSchema,
  },
  getSwarmDiff: {
    description:
      "Read what a worktree swarm's done cards have changed together. After a partial merge, it is only what is left.",
    method: "GET",
    path: "/api/swarms/:id/diff",
    roles: READERS,
    input: z.strictObject({ id, path }),
    output: diffSchema,
  },
  getCardBlob: {
    description: "Read the whole of a file in a card's diff, as it was before or after.",
    method: "GET",
    path: "/api/cards/:id/diff/:blob",
    roles: READERS,
    input: blobInput,
    output: FILE,
  },
  getSwarmBlob: {
    description: "Read the whole of a file in a swarm's diff, as it was before or after.",
    method: "GET",
    path: "/api/swarms/:id/diff/:blob",
    roles: READERS,
    input: blobInput,
    output: FILE,
  },
  updateSwarm: post(
    "/api/swarms/:id/update",
    OWNERS,
    "Bring the base's new commits into a swarm's branch, and check the result. A conflict or a failure becomes a card.",
    z.strictObject({
      id,
      from: name(SIZES.keyCharacters).optional().describe("Default: the branch that the swarm was cut from."),
      profile: name(SIZES.keyCharacters)
        .optional()
        .describe("For that card. Default: the one that most of its cards have."),
    }),
    z.object({
      from: z.string(),
      commits: z.number().describe("How many are new to the swarm's branch. With none, nothing was done."),
      cardId: z.string().nullable().describe("The card that is to bring them in. Null if they are in."),
      swarm: swarmResultSchema,
    }),
  ),
  mergeSwarm: {
    description: "Check and merge a swarm's branch into one of yours, or push it. A refusal changes nothing.",
    method: "POST",
    path: "/api/swarms/:id/merge",
    roles: OWNERS,
    input: z.strictObject({
      id,
      into: name(SIZES.keyCharacters)
        .optional()
        .describe("It may be a new branch. Default: the one that the swarm was cut from."),
      push: name(SIZES.keyCharacters)
        .optional()
        .describe("A remote to push the swarm's branch to, instead of merging."),
      partial: flag.optional().describe("Take the done cards of a swarm that is not done."),
      check: flag.optional().describe("False merges without running the cards' checks on the result."),
      commit,
    }),
    output: swarmResultSchema,
  },
} satisfies Record<string, Operation>;
