import { z } from "zod";
import { flag, name } from "../board/fields";
import { issueQuerySchema, pullRequestSchema, repositoryName } from "../board/github";
import { SIZES } from "../board/limits";
import { id } from "./inputs";
import { type Operation, OWNERS, post } from "./operation";

export const githubOperations = {
  fetchIssues: post(
    "/api/github/issues",
    OWNERS,
    "Read a repository's open issues from GitHub, as a file that POST /api/imports takes. Nothing is stored.",
    issueQuerySchema,
    z.object({ name: z.string(), path: z.string(), content: z.string().describe("In base64.") }),
  ),
  openPullRequest: post(
    "/api/swarms/:id/pull-request",
    OWNERS,
    "Push a swarm's branch to `origin`, and open or update its pull request. A held one goes on.",
    z.strictObject({
      id,
      repo: repositoryName.optional().describe("OWNER/REPO. Default: the one that `origin` names."),
      base: name(SIZES.keyCharacters)
        .optional()
        .describe("The branch to merge into. Default: the one that the swarm was cut from."),
      draft: flag.optional().describe("Keep it a draft, until this is false. Flags make it one in any case."),
    }),
    pullRequestSchema.extend({
      created: z.boolean().describe("False if it was there already."),
      warnings: z.array(z.string()),
    }),
  ),
} satisfies Record<string, Operation>;
