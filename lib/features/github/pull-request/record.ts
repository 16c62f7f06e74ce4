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

/** Writes nothing if nothing has changed, which is so after most polls. */
export async function amend(known: PullRequest, news: Partial<PullRequest>, call: Call): Promise<PullRequest> {
  const next = { ...known, ...news };
  if (!isDeepStrictEqual(next, known)) await change(call, (tx) => savePullRequest(tx, next));
  return next;
}

/** Work on a swarm's pull request runs one piece at a time, so that its record does not change after it is read. */
export async function inTurn<Result>(swarmId: string, { signal }: Call, work: () => Promise<Result>): Promise<Result> {
  const release = await lock(`pull request ${swarmId}`, signal);
  return work().finally(release);
}
