import type { PullRequest } from "../../../board/github";
import { refuse } from "../../../board/refusal";
import { type Call, change } from "../../../operations/call";
import { lastMovedAt } from "../../../operations/swarm-view";
import type { GitHub } from "../client";
import { repoOf } from "../connect";
import { savePullRequest } from "./record";
import { REMOTE } from "./target";

export async function readPull({ repo, number, branch, url }: PullRequest, github: GitHub) {
  const asked = { ...repoOf(repo), pull_number: number };
  const { data } = await github.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", asked);
  if (data.head.ref !== branch) refuse(`${github.host} does not have ${url}. Set "github.url" back to its server.`);
  return data;
}

export type Pull = Awaited<ReturnType<typeof readPull>>;

/** If the merged pull request had all of the swarm's work, the swarm is recorded as merged. */
export function noteEnd(known: PullRequest, { merged, base }: Pull, call: Call): Promise<void> {
  const { swarmId, pushed, pushedAt, url } = known;
  return change(call, (tx) => {
    savePullRequest(tx, { ...known, state: merged ? "merged" : "closed", round: null, held: null, problem: null });
    if (merged && lastMovedAt(swarmId, tx.store) <= pushedAt)
      tx.record("swarm.merged", swarmId, null, { into: `${REMOTE}/${base.ref}`, pushed: false, commit: pushed, url });
  });
}
