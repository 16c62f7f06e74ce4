import { messageOf, refuse, refuseInput } from "../../board/refusal";
import { list } from "../../board/words";
import type { Git } from "./git";

/* The branches that the user publishes. These commands run with the user's own hooks and credentials. */

const TRANSFER_MS = 120_000;

export async function requireRemote(repository: Git, remote: string): Promise<void> {
  const remotes = (await repository.run(["remote"])).split("\n").filter(Boolean);
  if (remotes.includes(remote)) return;
  const advice = remotes.length > 0 ? `Choose from ${list(remotes, 20)}.` : 'Add one with "git remote add".';
  refuseInput(`The repository has no remote "${remote}". ${advice}`);
}

/**
 * It may replace `own`, the commit that Muster pushed there last, and nothing that anybody has added to that. Gives the
 * address that the remote printed, where a forge offers to open a merge request.
 */
export async function pushBranch(
  repository: Git,
  remote: string,
  branch: string,
  work: string,
  own?: string,
): Promise<string | undefined> {
  await requireRemote(repository, remote);
  const lease =
    own && !(await repository.contains(work, own)) ? [`--force-with-lease=refs/heads/${branch}:${own}`] : [];
  const push = ["push", ...lease, "--", remote, `${work}:refs/heads/${branch}`];
  const { remarks } = await repository
    .withHooks()
    .askWhy(push, { timeout: TRANSFER_MS, no: null })
    .catch((error) => refuse(messageOf(error)));
  return /^remote:.*?(https?:\/\/[!-~]+)/m.exec(remarks)?.[1];
}

/** Brings the commits of a remote's branch here, and gives its tip. Gives nothing if the remote has no such branch. */
export async function fetchBranch(repository: Git, remote: string, branch: string): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const ask = (...args: string[]) =>
    repository.run(args, { timeout: TRANSFER_MS }).catch((error) => refuse(messageOf(error)));
  const lines = (await ask("ls-remote", "--", remote, ref)).split("\n");
  const tip = lines.find((line) => line.endsWith(`\t${ref}`))?.split("\t")[0];
  if (tip && !(await repository.hasAllOf(tip)))
    await ask("fetch", "--no-tags", "--no-write-fetch-head", "--", remote, ref);
  return tip;
}
