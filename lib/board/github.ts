import { z } from "zod";
import { listOf, name } from "./fields";
import { list } from "./words";

export const GITHUB_PREFIX = "github:";

const REPOSITORY_ERROR = "must be OWNER/REPO, such as octocat/hello-world";
/** People paste the address of a repository as often as they type its name. */
const AROUND_NAME = /^(github:|https?:\/\/[^/]+\/)|(\.git|\/issues)?\/?$/gi;

export const repositoryName = z.preprocess(
  (value) => (typeof value === "string" ? value.trim().replace(AROUND_NAME, "") : value),
  z.string(REPOSITORY_ERROR).regex(/^[\w-]{1,100}\/(?!\.\.?$)[\w.-]{1,100}$/, REPOSITORY_ERROR),
);

export const issueQuerySchema = z.strictObject({
  github: repositoryName.describe("The repository, as OWNER/REPO."),
  label: listOf(name(100)).optional().describe("Only issues that have all of these labels."),
  milestone: name(255).optional().describe("Only issues of the milestone with this title or number."),
});

export type IssueQuery = z.output<typeof issueQuerySchema>;

/** "issues of acme/shop labelled bug in the milestone v2". */
export function describeQuery({ github, label, milestone }: IssueQuery): string {
  const labelled = label?.length ? ` labelled ${list(label, 10)}` : "";
  return `issues of ${github}${labelled}${milestone ? ` in the milestone ${milestone}` : ""}`;
}

/** How often the checks and reviews of a pull request may start work before a person is asked. */
export const MOST_ROUNDS = 3;

const checkSchema = z.object({
  name: z.string(),
  state: z.enum(["pending", "passed", "failed", "skipped"]),
  url: z.string().nullable(),
});

const reviewSchema = z.object({ author: z.string(), state: z.enum(["approved", "changes_requested", "commented"]) });

export const pullRequestSchema = z
  .object({
    url: z.string(),
    number: z.number(),
    repo: z.string(),
    branch: z.string().describe("Its branch on `origin`."),
    base: z.string().describe("The branch that it asks to be merged into."),
    state: z.enum(["open", "merged", "closed"]),
    draft: z.boolean(),
    closes: z.array(z.number()).describe("The issues that merging it closes."),
    checks: z.array(checkSchema).describe("Those of its latest commit."),
    reviews: z.array(reviewSchema).describe("Each reviewer's latest."),
    rounds: z.number().describe(`How often its checks and reviews have started work. After ${MOST_ROUNDS} it is held.`),
    held: z.string().nullable().describe("Why nothing more is done about it until a person acts."),
    problem: z.string().nullable().describe("Why GitHub could not be asked last time. It will be asked again."),
    fixing: z.boolean().describe("Cards are at work on its checks or reviews. Their result will be pushed."),
    behind: z.boolean().describe("The swarm has changed since the last push."),
    followed: z.boolean().describe("False if it has ended, its swarm is shelved, or `muster serve` is not running."),
  })
  .meta({ id: "PullRequest" });

export type PullRequestView = z.infer<typeof pullRequestSchema>;
export type RemoteCheck = z.infer<typeof checkSchema>;
export type RemoteReview = z.infer<typeof reviewSchema>;

/** One thing that a round set out to mend. */
export interface Fix {
  id: string;
  cardId: string;
  /** What it was, in a few words. */
  subject: string;
  /** For a comment on lines, the first comment of its thread. */
  thread: number | null;
}

export interface PullRequest extends Omit<PullRequestView, "fixing" | "behind" | "followed"> {
  swarmId: string;
  /** What Muster last pushed, and when it read the swarm for that. */
  pushed: string;
  pushedAt: number;
  /** A person asked for a draft. */
  draftAsked: boolean;
  /**
   * Whether Muster last wanted a draft. Muster acts only when this changes, so that it does not undo a person's click
   * on GitHub.
   */
  draftWanted: boolean;
  /** The ids of the failures and remarks that rounds have taken up. */
  handled: string[];
  /** What the round under way has yet to answer. */
  round: Fix[] | null;
}
