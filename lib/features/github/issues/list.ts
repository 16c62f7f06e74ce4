import type { PaginatingEndpoints } from "@octokit/plugin-paginate-rest";
import type { IssueQuery } from "../../../board/github";
import { Refusal, refuseInput } from "../../../board/refusal";
import { noSuch } from "../../../board/words";
import type { GitHub } from "../client";
import { type Repo, repoOf } from "../connect";
import { ignoring } from "../errors";

export type Issue = PaginatingEndpoints["GET /repos/{owner}/{repo}/issues"]["response"]["data"][number];

/** An issue with the open ones that block it, and that are its parts. They may be of other repositories. */
export interface LinkedIssue extends Issue {
  blockers: Issue[];
  parts: Issue[];
}

export const MOST_ISSUES = 2000;

/** Oldest first. */
export async function listIssues(github: GitHub, { github: name, label, milestone }: IssueQuery): Promise<Issue[]> {
  const repo = repoOf(name);
  const pages = github.paginate.iterator("GET /repos/{owner}/{repo}/issues", {
    ...repo,
    state: "open",
    labels: label?.join(","),
    milestone: milestone && (await findMilestone(github, repo, milestone)),
    per_page: 100,
  });
  // An issue that is opened meanwhile pushes another onto a second page.
  const issues = new Map<number, Issue>();
  for await (const { data } of pages) {
    for (const issue of data) if (!issue.pull_request) issues.set(issue.number, issue);
    if (issues.size <= MOST_ISSUES) continue;
    const most = MOST_ISSUES.toLocaleString("en");
    throw new Refusal("too_large", `${name} has over ${most} such issues. Choose some by a label or a milestone.`);
  }
  return [...issues.values()].sort((a, b) => a.number - b.number);
}

async function findMilestone(github: GitHub, repo: Repo, wanted: string): Promise<string> {
  const all = await github.paginate("GET /repos/{owner}/{repo}/milestones", { ...repo, state: "all", per_page: 100 });
  const found =
    all.find(({ title }) => title.toLowerCase() === wanted.toLowerCase()) ??
    all.find(({ number }) => String(number) === wanted);
  const titles = all.map(({ title }) => title);
  return found
    ? String(found.number)
    : refuseInput(noSuch("milestone", wanted, titles, "Leave it out for all issues."));
}

/** An issue's summaries show when there are no links to fetch. An older server has neither summaries nor links. */
export async function withLinks(github: GitHub, repo: Repo, issues: Issue[]): Promise<LinkedIssue[]> {
  const linked: LinkedIssue[] = [];
  for (const issue of issues) {
    const open = async (total: number | undefined, route: "dependencies/blocked_by" | "sub_issues") => {
      if (total === 0) return [];
      const asked = { ...repo, issue_number: issue.number, per_page: 100 };
      const others = await github
        .paginate<Issue>(`GET /repos/{owner}/{repo}/issues/{issue_number}/${route}`, asked)
        .catch(ignoring("missing"));
      return others?.filter(({ state }) => state === "open") ?? [];
    };
    const [blockers, parts] = await Promise.all([
      open(issue.issue_dependencies_summary?.total_blocked_by, "dependencies/blocked_by"),
      open(issue.sub_issues_summary?.total, "sub_issues"),
    ]);
    linked.push({ ...issue, blockers, parts });
  }
  return linked;
}
