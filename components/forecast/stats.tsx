import { formatDollars } from "@/components/status/usage";
import type { Forecast } from "@/lib/board/forecast";
import { describeGuessing } from "@/lib/board/time-left";
import { count } from "@/lib/board/words";
import { describeCostRange, formatSeconds } from "./words";

/** The four figures that decide whether to start. */
export function Stats({ forecast }: { forecast: Forecast }) {
  const { seconds, cards, lowerBoundSeconds, criticalPathSeconds, workers, cost } = forecast;
  const guessing = describeGuessing(forecast);
  const bound = lowerBoundSeconds > criticalPathSeconds ? "Set by the workers" : "Set by the critical path";
  const range = describeCostRange(cost);
  const costNote = range ? "From earlier cards" : "No costs on record";
  return (
    <dl className="grid min-w-0 flex-1 grid-cols-2 gap-x-5 gap-y-2.5 sm:grid-cols-4">
      <Stat
        name="Finishes in about"
        value={formatSeconds(seconds)}
        note={`${count(cards, "card")}${guessing ? `, ${guessing}` : ""}`}
      />
      <Stat name="Lower bound" value={formatSeconds(lowerBoundSeconds)} note={bound} />
      <Stat name="Useful workers" value={String(workers.useful)} note={`The limit is ${workers.limit}`} />
      <Stat
        name="Cost"
        value={range ?? "Unknown"}
        note={cost.capUsd === null ? costNote : `Stops at ${formatDollars(cost.capUsd)}`}
      />
    </dl>
  );
}

function Stat({ name, value, note }: { name: string; value: string; note: string }) {
  return (
    <div>
      <dt className="text-sm text-soft">{name}</dt>
      <dd className="font-semibold text-xl tracking-tight">{value}</dd>
      <dd className="text-faint text-sm">{note}</dd>
    </div>
  );
}
