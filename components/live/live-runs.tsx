import clsx from "clsx";
import { Radio } from "lucide-react";
import { useLiveRuns } from "@/components/data/live-runs";
import { Unloaded } from "@/components/navigation/page";
import { setParam, useParam } from "@/components/navigation/params";
import { formatDollars } from "@/components/status/usage";
import { EmptyState } from "@/components/ui/empty-state";
import { TONES } from "@/components/ui/tone";
import { useShortcut } from "@/components/ui/use-shortcut";
import { sum } from "@/lib/board/lists";
import { count } from "@/lib/board/words";
import { CONCERNS, type LiveRunView } from "@/lib/contract/live";
import type { PhaseView, SwarmResult } from "@/lib/contract/views";
import { CONCERN_LOOKS } from "./concerns";
import { RunRow } from "./run-row";

const HEADINGS = {
  Card: "w-[22%] pl-4",
  "Done by": "w-[11%]",
  "Doing now": "",
  Progress: "w-18 text-right",
  Time: "w-17 text-right",
  Cost: "w-21 text-right",
  Files: "w-[16%] pl-5",
};

/** What every worker is doing now: those of one swarm, or else of every board. */
export function LiveRuns({ swarm, phase }: { swarm?: SwarmResult; phase?: PhaseView }) {
  const { data, error, dataUpdatedAt } = useLiveRuns(swarm?.id);
  const runs = data?.filter(({ card }) => !phase || card.phase === phase.name);
  useStepping(runs ?? []);
  if (!runs) return <Unloaded what="the live runs" error={error} />;
  if (runs.length === 0) {
    const text = "Each worker gets a row here while it runs, with what it is doing and what it has spent.";
    return <EmptyState icon={Radio} title="Nothing is running" text={text} />;
  }
  // Commands have no cost, and no files outside a worktree. Their output can use the room.
  const shows = {
    Cost: runs.some(({ card }) => card.usage.inputTokens > 0),
    Files: runs.some(({ files }) => files !== null),
  };
  const headings = Object.entries(HEADINGS).filter(([heading]) => Reflect.get(shows, heading) !== false);
  return (
    <div className="shrink-0 pb-3">
      <Summary runs={runs} />
      <table aria-label="Live runs" className="w-full table-fixed text-sm max-md:block">
        <thead className="border-b text-left text-faint text-xs max-md:sr-only">
          <tr className="h-7">
            {headings.map(([heading, style]) => (
              <th key={heading} className={clsx("px-2 font-medium", style)}>
                {heading}
              </th>
            ))}
            <th className="w-11">
              <span className="sr-only">Action</span>
            </th>
          </tr>
        </thead>
        <tbody className="max-md:block max-md:border-t">
          {runs.map((run) => (
            <RunRow
              key={run.id}
              run={run}
              readAt={dataUpdatedAt}
              withSwarm={!swarm}
              withCost={shows.Cost}
              withFiles={shows.Files}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Summary({ runs }: { runs: LiveRunView[] }) {
  const priced = runs.flatMap(({ card }) => card.usage.usd ?? []);
  const waiting = sum(runs, ({ secondsSinceProgress }) => Number(secondsSinceProgress === null));
  const isWhole = runs.every(({ card: { usage } }) => usage.usd !== null || usage.inputTokens === 0);
  return (
    <p className="flex min-h-10 flex-wrap items-center gap-x-4 px-3 py-1.5 text-sm text-soft md:px-4">
      <span className="font-medium text-ink">{count(runs.length, "live run")}</span>
      {waiting > 0 && <span>{waiting} waiting</span>}
      {CONCERNS.map((kind) => {
        const amount = sum(runs, ({ concerns }) => Number(concerns.some((each) => each.kind === kind)));
        const { icon: Icon, tone } = CONCERN_LOOKS[kind];
        return (
          amount > 0 && (
            <span key={kind} className={clsx("flex items-center gap-1.5 font-medium", TONES[tone])}>
              <Icon /> {amount} {kind}
            </span>
          )
        );
      })}
      {priced.length > 0 && (
        <span className="ml-auto">
          {isWhole ? "" : "At least "}
          {formatDollars(sum(priced, (usd) => usd))} on these cards
        </span>
      )}
    </p>
  );
}

/** J and K go from row to row, and an open panel follows. */
function useStepping(runs: LiveRunView[]) {
  const openId = useParam("card");
  function step(by: 1 | -1) {
    const from = document.activeElement?.getAttribute("data-run") ?? openId;
    const at = runs.findIndex(({ card }) => card.id === from);
    const next = runs[at < 0 ? 0 : at + by]?.card.id;
    if (!next) return;
    document.querySelector<HTMLElement>(`[data-run="${next}"]`)?.focus();
    if (openId) setParam("card", next, "replaceState");
  }
  useShortcut("j", () => step(1));
  useShortcut("k", () => step(-1));
}
