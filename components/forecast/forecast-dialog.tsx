import { Fragment } from "react";
import { useForecast } from "@/components/data/forecasts";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Unloaded } from "@/components/navigation/page";
import { Warnings } from "@/components/status/warnings";
import { Dialog } from "@/components/ui/dialog";
import { BASES, type Basis, type Forecast } from "@/lib/board/forecast";
import type { SwarmResult } from "@/lib/contract/views";
import { AdviceList, ApplyToSwarm } from "./advice-list";
import { ScheduleChart } from "./schedule-chart";
import { Stats } from "./stats";
import { formatSeconds } from "./words";

const LONGEST_PATH = 12;

const SOURCES: Record<Basis, string> = {
  estimate: "estimated in the plan",
  card: "from their own history",
  profile: "from cards like them",
  guess: "guessed",
};

export function ForecastDialog({ swarm, onClose }: OverlayProps & { swarm: SwarmResult }) {
  const { data: forecast, error } = useForecast(swarm, { brief: false });
  return (
    <Dialog wide title="Forecast" onClose={onClose}>
      {!forecast ? (
        <Unloaded what="the forecast" error={error} />
      ) : forecast.cards === 0 ? (
        <>
          <p className="text-soft">No card is left that can run.</p>
          <Warnings warnings={forecast.warnings} />
        </>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div tabIndex={0} className="space-y-3.5 rounded outline-offset-4">
          <Stats forecast={forecast} />
          <Warnings warnings={forecast.warnings} />
          <ScheduleChart forecast={forecast} />
          <AdviceList
            advice={forecast.advice}
            apply={(advice) => <ApplyToSwarm swarmId={swarm.id} advice={advice} />}
          />
          {forecast.advice.length > 1 && (
            <p className="text-faint text-sm">Each saving is on its own. They do not add up.</p>
          )}
          <Terms forecast={forecast} />
        </div>
      )}
    </Dialog>
  );
}

function Terms({ forecast }: { forecast: Forecast }) {
  const { criticalPath, criticalPathSeconds, workSeconds, durations, bounds, assumes } = forecast;
  const sources = BASES.flatMap((basis) => (durations[basis] ? `${durations[basis]} ${SOURCES[basis]}` : []));
  const groups = {
    "What it rests on": [
      { name: "Critical path", value: `${describePath(criticalPath)} (${formatSeconds(criticalPathSeconds)})` },
      { name: "Work in all", value: formatSeconds(workSeconds) },
      { name: "Durations", value: sources.join(", ") },
      { name: "Assumptions", value: assumes.join(" ") },
    ],
    "Bounds in force": bounds,
  };
  return Object.entries(groups).map(([heading, terms]) => (
    <section key={heading} className="border-t pt-3">
      <h3 className="mb-1.5 font-semibold">{heading}</h3>
      <dl className="grid grid-cols-[7rem_1fr] gap-x-3 gap-y-1 text-sm sm:grid-cols-[9rem_1fr]">
        {terms.map(({ name, value }) => (
          <Fragment key={name}>
            <dt className="text-faint">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  ));
}

function describePath(keys: string[]): string {
  const [half, left] = [LONGEST_PATH / 2, keys.length - LONGEST_PATH];
  return (left > 0 ? [...keys.slice(0, half), `${left} more`, ...keys.slice(-half)] : keys).join(" → ");
}
