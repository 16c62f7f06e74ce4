import { describeQuery, type IssueQuery } from "../../../board/github";
import { refuseInput } from "../../../board/refusal";
import { capitalize } from "../../../board/words";
import type { OutputOf } from "../../../contract";
import { type Caller, connect, repoOf } from "../connect";
import { type Issue, type LinkedIssue, listIssues, withLinks } from "./list";

/** The open issues as a file to import. Its path stands for the query, so that importing again finds the same draft. */
export async function fetchIssues(query: IssueQuery, caller: Caller): Promise<OutputOf<"fetchIssues">> {
  const github = await connect(caller);
  const issues = await withLinks(github, repoOf(query.github), await listIssues(github, query));
  if (issues.length === 0) refuseInput(`There are no open ${describeQuery(query)}.`);
  const file = { title: capitalize(describeQuery(query)), issues: issues.map(asGhPrints) };
  const filters = [...(query.label?.toSorted() ?? []), ...(query.milestone ? [`milestone ${query.milestone}`] : [])];
  return {
    name: `${repoOf(query.github).repo}.json`,
    path: [`github:${query.github}`, ...filters.map(encodeURIComponent)].join(" ").toLowerCase(),
    content: Buffer.from(JSON.stringify(file)).toString("base64"),
  };
}

/** In the shape of `gh issue list --json`, so that one importer reads both. */
export function asGhPrints({ number, title, body, html_url: url, blockers, parts }: LinkedIssue) {
  const link = ({ number, html_url: url }: Issue) => ({ number, url });
  return { number, title, body, url, blockedBy: blockers.map(link), subIssues: parts.map(link) };
}
