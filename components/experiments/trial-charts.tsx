import type { ReactNode } from "react";
import { Chip } from "@/components/ui/chip";
import type { ExperimentResult } from "@/lib/contract/experiments";
import { Interval, IntervalChart, roundUp, TrialMark } from "./interval-chart";
import { ledBy, MEASURED, type Quantity } from "./measures";

export function TrialCharts({ experiment }: { experiment: ExperimentResult }) {
  const known = ledBy(experiment.measure, Object.values(MEASURED)).filter(({ key }) =>
    experiment.trials.some((trial) => trial[key] !== null),
  );
  return (
    <>
      <div className="grid gap-3 md:grid-cols-2">
        {known.map((quantity) => (
          <TrialChart key={quantity.key} quantity={quantity} experiment={experiment} />
        ))}
      </div>
      <p className="mt-2 flex flex-wrap gap-x-4 gap-y-1 text-sm text-soft">
        <Key meaning="Passed the check" width={10}>
          <TrialMark passed />
        </Key>
        <Key meaning="Failed it" width={10}>
          <TrialMark passed={false} />
        </Key>
        <Key meaning="The mean, with its 95% interval" width={30}>
          <Interval from="-13" at="0" to="13" />
        </Key>
      </p>
    </>
  );
}

function TrialChart({ quantity, experiment }: { quantity: Quantity; experiment: ExperimentResult }) {
  const { key, label, format } = quantity;
  const measured = experiment.trials.filter((trial) => trial.round > 0 && trial[key] !== null);
  const rows = experiment.variants.map((variant) => ({
    name: variant.name,
    estimate: variant[key],
    trials: measured
      .filter((trial) => trial.variant === variant.name)
      .map((trial) => ({
        id: trial.swarmId,
        value: Number(trial[key]),
        passed: trial.success,
        label: `${trial.task}, trial ${trial.round}: ${format(Number(trial[key]))}`,
      })),
  }));
  const values = rows.flatMap(({ estimate, trials }) => [estimate?.high ?? 0, ...trials.map(({ value }) => value)]);
  const most = key === "success" ? 1 : roundUp(values.reduce((a, b) => Math.max(a, b), 0));
  return (
    <figure aria-label={label} className="min-w-0 rounded-xl border bg-raised px-4 py-3 shadow-card">
      <figcaption className="mb-2 flex h-5 items-center justify-between font-semibold">
        {label}
        {quantity === MEASURED[experiment.measure] && <Chip className="font-normal">Decides the verdict</Chip>}
      </figcaption>
      <IntervalChart rows={rows} range={[0, most]} format={format} />
    </figure>
  );
}

function Key({ meaning, width, children }: { meaning: string; width: number; children: ReactNode }) {
  return (
    <span className="inline-flex items-center gap-1.5">
      <svg aria-hidden width={width} height={12} viewBox={`${-width / 2} -6 ${width} 12`} className="overflow-visible">
        {children}
      </svg>
      {meaning}
    </span>
  );
}
