import { isDeepStrictEqual } from "node:util";
import type { PullRequest } from "../../../board/github";
import { type Call, change } from "../../../operations/call";
import type { Transaction } from "../../../store/transaction";
import { lock } from "../../../system/locks";

export function savePullRequest(tx: Transaction, next: PullRequest): void {
  const before = tx.store.pullRequests.find(next.swarmId);
  tx.write.pullRequests.save(next);
  const { url, number, state, rounds, held } = next;
  const news = { url, number, state, rounds, held: held !== null && before?.held === null };
  tx.record("swarm.pull_request", next.swarmId, null, news);
}

/** Writes nothing if nothing is new, as after most looks. */
export async function amend(known: PullRequest, news: Partial<PullRequest>, call: Call): Promise<PullRequest> {
  const next = { ...known, ...news };
  if (!isDeepStrictEqual(next, known)) await change(call, (tx) => savePullRequest(tx, next));
  return next;
}

/** One thing is done about a swarm's pull request at a time, so its record stays as it was read. */
export async function inTurn<Result>(swarmId: string, { signal }: Call, work: () => Promise<Result>): Promise<Result> {
  const release = await lock(`pull request ${swarmId}`, signal);
  return work().finally(release);
}
