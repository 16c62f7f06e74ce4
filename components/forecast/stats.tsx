import { formatDollars } from "@/components/status/usage";
import type { Forecast } from "@/lib/board/forecast";
import { describeCostRange, describeGuessing } from "@/lib/board/time-left";
import { count } from "@/lib/board/words";
import { formatSeconds } from "./words";

export function Stats({ forecast }: { forecast: Forecast }) {
  return (
    <dl className="grid min-w-0 flex-1 grid-cols-2 gap-x-5 gap-y-2.5 sm:grid-cols-4">
      {statsOf(forecast).map(({ name, value, note }) => (
        <div key={name}>
          <dt className="text-sm text-soft">{name}</dt>
          <dd className="font-semibold text-xl tracking-tight">{value}</dd>
          <dd className="text-faint text-sm">{note}</dd>
        </div>
      ))}
    </dl>
  );
}

/** On one line, with only as many figures as there is room for. */
export function BriefStats({ forecast }: { forecast: Forecast }) {
  return (
    <dl className="flex h-7 min-w-0 flex-1 flex-wrap gap-x-6 overflow-hidden text-sm">
      {statsOf(forecast).map(({ name, value, note }, index) => (
        <div key={name} title={note} className="flex min-w-0 items-baseline gap-x-1.5 whitespace-nowrap">
          <dt className="text-soft">{name}</dt>
          <dd className="font-semibold text-lg/7 tracking-tight">{value}</dd>
          {index === 0 && <dd className="truncate text-faint">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** The four figures that decide whether to start. */
function statsOf(forecast: Forecast) {
  const { seconds, cards, atLeast, lowerBoundSeconds, criticalPathSeconds, workers, cost } = forecast;
  const guessing = describeGuessing(forecast);
  const hedge = atLeast ? "at least " : "";
  const size = `${hedge}${count(cards, "card")}${guessing ? `, ${guessing}` : ""}`;
  const bound = lowerBoundSeconds > criticalPathSeconds ? "Set by the workers" : "Set by the critical path";
  const range = describeCostRange(forecast, formatDollars);
  const source = range ? "From earlier cards" : "No costs on record";
  const costNote = cost.capUsd === null ? source : `Stops at ${formatDollars(cost.capUsd)}`;
  return [
    { name: atLeast ? "Takes at least" : "Finishes in about", value: formatSeconds(seconds), note: size },
    { name: "Lower bound", value: formatSeconds(lowerBoundSeconds), note: bound },
    { name: "Useful workers", value: hedge + workers.useful, note: `The limit is ${workers.limit}` },
    { name: "Cost", value: range ?? "Unknown", note: costNote },
  ];
}
