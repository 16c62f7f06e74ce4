import { wavesOf } from "../../board/delegation";
import { fansOut } from "../../board/fan-out";
import { groupBy, maxBy } from "../../board/lists";
import type { Report } from "../../contract/reports";
import type { PastCard, SwarmHistory } from "./history";
import { Cover, secondsOf } from "./intervals";
import { timeIn } from "./run-time";

/** Those that delegated, the idlest first. */
export function parentsOf({ cards }: SwarmHistory): Report["parents"] {
  return [...groupBy([...cards.values()], ({ parentId }) => cards.get(parentId ?? ""))]
    .flatMap(([parent, children]) => (parent && !fansOut(parent) ? describe(parent, wavesOf(children)) : []))
    .sort((a, b) => (b.idleSeconds ?? 0) - (a.idleSeconds ?? 0));
}

function describe({ id: cardId, key, runs }: PastCard, waves: PastCard[][]): Report["parents"][number] {
  const known = runs.every(({ ledger }) => ledger !== null);
  const idle = new Cover(runs.flatMap((run) => timeIn(run, ["children"]).intervals));
  const starts = waves.map(([first]) => first?.createdAt ?? 0);
  return {
    cardId,
    key,
    seconds: secondsOf(runs),
    idleSeconds: known ? idle.length / 1000 : null,
    waves: waves.map((wave, index) => {
      const [start = 0, end = Number.MAX_SAFE_INTEGER] = starts.slice(index);
      return {
        batches: new Set(wave.map(({ batchId }) => batchId)).size,
        tasks: wave.length,
        startedAt: start,
        endedAt: maxBy(wave, ({ endedAt }) => endedAt ?? Number.POSITIVE_INFINITY)?.endedAt ?? null,
        idleSeconds: known ? idle.shares(new Cover([{ start, end }])) / 1000 : null,
      };
    }),
  };
}
