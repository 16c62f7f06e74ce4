import { refuse, refuseInput } from "../../../board/refusal";
import type { Repository, Swarm } from "../../../board/swarm";
import type { Store } from "../../../store/store";
import type { Git } from "../../../workspaces/git/git";
import { requireRemote } from "../../../workspaces/git/push";
import type { GitHub } from "../client";
import { repoOf } from "../connect";
import { ignoring } from "../errors";

export const REMOTE = "origin";

/** Where a pull request goes. */
export interface Target {
  repo: string;
  base: string;
  branch: string;
  /** The owner of the repository that has the branch, which is another for a fork. */
  headOwner: string;
}

interface Place {
  swarm: Swarm;
  repository: Repository;
  git: Git;
}

const REMOTE_ADDRESS = /^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?([^/:]+)(?::\d+)?[:/]\/?([\w-]+\/[\w.-]+?)(?:\.git)?\/?$/i;
const ISSUE_ADDRESS = /^https?:\/\/[^/]+\/([\w-]+\/[\w.-]+)\/issues\/(\d+)(?:[/?#]|$)/;

export function issueAt(url: string | null): { repo: string; number: number } | undefined {
  const [, repo, number] = ISSUE_ADDRESS.exec(url ?? "") ?? [];
  return repo ? { repo: repo.toLowerCase(), number: Number(number) } : undefined;
}

/** Asks GitHub before anything is pushed, so that a wrong name or token leaves no trace. */
export async function findTarget(
  asked: { repo?: string; base?: string },
  { swarm, repository, git }: Place,
  github: GitHub,
  store: Store,
): Promise<Target> {
  await requireRemote(git, REMOTE);
  const [, host, own] = REMOTE_ADDRESS.exec(await git.run(["config", `remote.${REMOTE}.url`])) ?? [];
  const origin = host?.replace(/^ssh\./, "").toLowerCase() === github.host.replace(/:\d+$/, "") ? own : undefined;
  const name = asked.repo ?? origin ?? sourceOfIssues(swarm, store);
  if (!name) {
    const otherwise = "For another forge, push the branch: muster merge --push";
    refuseInput(`"${REMOTE}" names no repository of ${github.host}. Name one with --repo OWNER/REPO. ${otherwise}`);
  }
  const { data } = await github.request("GET /repos/{owner}/{repo}", { ...repoOf(name) });
  if (data.archived) refuse(`${data.full_name} is archived, and takes no pull request.`);
  const repo = repoOf(data.full_name);
  const has = (branch: string) =>
    github.request("GET /repos/{owner}/{repo}/branches/{branch}", { ...repo, branch }).catch(ignoring("missing"));
  const wanted = asked.base ?? repository.branch ?? data.default_branch;
  const isThere = wanted === data.default_branch || (await has(wanted)) !== undefined;
  if (asked.base && !isThere)
    refuseInput(`${data.full_name} has no branch "${wanted}". Push it, or name another base.`);
  return {
    repo: data.full_name,
    base: isThere ? wanted : data.default_branch,
    branch: readableName(swarm),
    headOwner: origin && origin.toLowerCase() !== name.toLowerCase() ? repoOf(origin).owner : repo.owner,
  };
}

/** The one repository that its cards' issues are in. */
function sourceOfIssues({ id }: Swarm, store: Store): string | undefined {
  const [only, ...others] = new Set(store.cards.ofSwarm(id).flatMap(({ url }) => issueAt(url)?.repo ?? []));
  return others.length === 0 ? only : undefined;
}

function readableName({ id, title }: Swarm): string {
  const words = title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ["swarm"];
  return `muster/${words.slice(0, 6).join("-").slice(0, 50).replace(/-$/, "")}-${id.slice(0, 6)}`;
}
