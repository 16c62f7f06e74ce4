import { GITHUB_PREFIX, type IssueQuery, issueQuerySchema } from "../../board/github";
import { refuseInput } from "../../board/refusal";
import { loadConfig } from "../../config/load";
import { fetchIssues } from "../../features/github/issues/file";
import { openImport } from "../../features/import-tasks/import-plan";
import { systemClock } from "../../system/clock";
import { homeAt } from "../../system/home";
import { explainToken } from "../github-token";
import { Link } from "../run/link";
import type { LocalFile } from "./file";

export type IssueOptions = Omit<IssueQuery, "github"> & { print?: boolean };

const SUBJECTS: Record<string, string> = { github: "The repository", label: "--label", milestone: "--milestone" };

/** The open issues as a file, if the paths name a repository. */
export async function readIssues(paths: string[], options: IssueOptions): Promise<[LocalFile] | undefined> {
  const { label, milestone, print } = options;
  const github = paths.find((path) => path.toLowerCase().startsWith(GITHUB_PREFIX) || /^https?:\/\//i.test(path));
  if (github === undefined) {
    if (label === undefined && milestone === undefined) return undefined;
    refuseInput(
      `--label and --milestone choose among the issues of ${GITHUB_PREFIX}OWNER/REPO. Leave them out for a file.`,
    );
  }
  if (paths.length > 1) refuseInput(`Import ${github} by itself. For several labels, repeat --label.`);
  const { data: query, error } = issueQuerySchema.safeParse({ github, label, milestone });
  if (!query)
    refuseInput(error.issues.map(({ path, message }) => `${SUBJECTS[String(path[0])]} ${message}.`).join("\n"));
  const { name, path, content } = await (print ? fetchHere(query) : fetchByServer(query));
  return [{ ...openImport(name, Buffer.from(content, "base64")), path }];
}

function fetchHere(query: IssueQuery) {
  const config = { current: loadConfig(homeAt().config).config };
  return fetchIssues(query, { config, env: process.env, clock: systemClock, signal: new AbortController().signal });
}

async function fetchByServer(query: IssueQuery) {
  return (await Link.open()).persist((client) => client.fetchIssues(query), 3).catch(explainToken);
}
