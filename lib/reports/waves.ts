import type { Card } from "../board/card";
import type { Report } from "../contract/reports";
import type { Chronicle, PastCard } from "./chronicle";
import { Cover, secondsOf } from "./intervals";
import { groupBy, maxBy } from "./lists";
import { timeIn } from "./run-time";

/** A batch that was sent only once all before it had ended begins a new wave. */
export function wavesOf<Child extends Pick<Card, "batchId" | "createdAt" | "endedAt">>(children: Child[]): Child[][] {
  const waves: Child[][] = [];
  for (const batch of groupBy(children, ({ batchId }) => batchId).values()) {
    const sentAt = batch[0]?.createdAt ?? 0;
    const last = waves.at(-1);
    if (last?.some(({ endedAt }) => endedAt === null || endedAt > sentAt)) last.push(...batch);
    else waves.push(batch);
  }
  return waves;
}

/** The idlest first. */
export function parentsOf({ cards }: Chronicle): Report["parents"] {
  return [...groupBy([...cards.values()], ({ parentId }) => cards.get(parentId ?? ""))]
    .flatMap(([parent, children]) => (parent ? describe(parent, wavesOf(children)) : []))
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
