import { maxBy, sum } from "../../board/lists";
import type { Measures } from "../../contract/reports";
import { isMeasured, type PastRun, readHistory, type Sources, type SwarmHistory, workingRunsOf } from "./history";
import { Cover, secondsOf } from "./intervals";
import { modelTime, toolTime } from "./run-time";
import { requestsIn, spendingOf } from "./spending";

/** The figures by which one swarm can be compared with another. A swarm that is running is measured up to now. */
export function measure(swarmId: string, sources: Sources): Measures {
  return measuresOf(readHistory(swarmId, sources));
}

export function measuresOf(history: SwarmHistory): Measures {
  const { runs, life, messages } = history;
  const peaks = runs.flatMap(({ ledger }) => ledger?.swarmPeakBytes ?? []);
  return {
    wallSeconds: life && secondsOf([life]),
    runSeconds: secondsOf(runs),
    ...workOf(runs),
    ...spendingOf(requestsIn(runs)),
    messages,
    peakBytes: maxBy(peaks, (bytes) => bytes) ?? null,
    cancellation: cancellationOf(history),
  };
}

export function workOf(runs: PastRun[]): Pick<Measures, "modelSeconds" | "toolSeconds" | "overlapSeconds" | "overlap"> {
  const models = runs.flatMap((run) => modelTime(run).intervals);
  const tools = runs.flatMap((run) => toolTime(run).intervals);
  const modelSeconds = requestsIn(runs).length > 0 ? secondsOf(models) : null;
  const toolSeconds = runs.some(isMeasured) ? secondsOf(tools) : null;
  if (modelSeconds === null || toolSeconds === null) {
    return { modelSeconds, toolSeconds, overlapSeconds: null, overlap: null };
  }
  const both = new Cover(models).shares(new Cover(tools));
  const either = new Cover([...models, ...tools]).length;
  return { modelSeconds, toolSeconds, overlapSeconds: both / 1000, overlap: either > 0 ? both / either : null };
}

function cancellationOf({ cards }: SwarmHistory): Measures["cancellation"] {
  const stops = [...cards.values()].flatMap((card) =>
    workingRunsOf(card).flatMap((run) => {
      if (run.outcome !== "cancelled" && run.outcome !== null) return [];
      const cancel = card.events.findLast(
        ({ type, at }) => type === "card.cancelled" && at >= run.start && at <= run.end,
      );
      return cancel ? { run, seconds: (run.end - cancel.at) / 1000 } : [];
    }),
  );
  if (stops.length === 0) return null;
  const known = stops.every(({ run }) => run.outcome !== null && isMeasured(run));
  const survivors = sum(stops, ({ run }) => Number(run.ledger?.survivors ?? false));
  return {
    runs: stops.length,
    clean: survivors > 0 ? false : known || null,
    seconds: known ? (maxBy(stops, ({ seconds }) => seconds)?.seconds ?? null) : null,
  };
}
