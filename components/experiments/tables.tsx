import Link from "next/link";
import { type ReactNode, useState } from "react";
import { routes } from "@/components/navigation/routes";
import { StatusIcon } from "@/components/status/status";
import { Button } from "@/components/ui/button";
import type { Trial } from "@/lib/board/experiment";
import { list } from "@/lib/board/words";
import type { Estimate, ExperimentResult, VariantResult } from "@/lib/contract/experiments";
import { formatPercent, ledBy, MEASURED, QUANTITIES, type Quantity, signed } from "./measures";

const TRIALS_AT_ONCE = 50;

const ENDINGS: Record<Trial["ended"], string> = {
  done: "Finished",
  failed: "Failed",
  needs_you: "Stopped for a person",
  timed_out: "Timed out",
  cancelled: "Cancelled",
};

interface Column<Item> {
  label: string;
  /** Null is unknown. */
  cell: (item: Item) => ReactNode;
}

export function VariantTable({ experiment: { measure, variants } }: { experiment: ExperimentResult }) {
  const columns: Column<VariantResult>[] = [
    { label: "Variant", cell: ({ name }) => name },
    { label: "Trials", cell: ({ trials }) => trials },
    ...ledBy(measure, QUANTITIES).map(({ label, key, format }) => ({
      label,
      cell: ({ [key]: estimate }: VariantResult) => estimate && <Mean estimate={estimate} format={format} />,
    })),
    { label: "Overhead", cell: ({ overhead }) => (overhead === null ? null : signed(overhead, formatPercent)) },
    { label: "Efficiency", cell: ({ efficiency }) => efficiency?.toFixed(2) ?? null },
    {
      label: "Cancelling",
      cell: ({ cancelledCleanly: clean }) => (clean === null ? null : clean ? "Clean" : "Not clean"),
    },
  ];
  const unknown = columns.filter((column) => isUnknown(column, variants)).map(({ label }) => label.toLowerCase());
  return (
    <>
      <Table label="Variants" columns={columns} items={variants} keyOf={({ name }) => name} />
      {unknown.length > 0 && <p className="mt-2 text-faint text-sm">Unknown for every variant: {list(unknown, 12)}.</p>}
    </>
  );
}

export function TrialTable({ trials }: { trials: Trial[] }) {
  const [shown, setShown] = useState(TRIALS_AT_ONCE);
  const columns: Column<Trial>[] = [
    { label: "Trial", cell: (trial) => <TrialLink trial={trial} /> },
    { label: "Task", cell: ({ task }) => task },
    { label: "Check", cell: (trial) => <Judgement trial={trial} /> },
    { label: "Its swarm", cell: ({ ended, stopped }) => (stopped ? "Stopped short" : ENDINGS[ended]) },
    ...[MEASURED.time, MEASURED.tokens, MEASURED.cost].map(({ label, key, format }) => ({
      label,
      cell: (trial: Trial) => (trial[key] === null ? null : format(Number(trial[key]))),
    })),
  ];
  return (
    <>
      <Table label="Trials" columns={columns} items={trials.slice(0, shown)} keyOf={({ swarmId }) => swarmId} />
      {trials.length > shown && (
        <Button className="mt-2" onClick={() => setShown(shown + TRIALS_AT_ONCE)}>
          Show more
        </Button>
      )}
    </>
  );
}

function TrialLink({ trial: { variant, round, swarmId } }: { trial: Trial }) {
  return (
    <Link prefetch={false} href={routes.swarm(swarmId)} className="rounded text-accent hover:underline">
      {variant}, {round > 0 ? `trial ${round}` : "to be cancelled"}
    </Link>
  );
}

function Judgement({ trial: { round, success } }: { trial: Trial }) {
  if (round === 0) return <span className="text-faint">Not judged</span>;
  return (
    <span className="*:mr-0.5 *:inline *:align-[-3px]">
      <StatusIcon status={success ? "done" : "failed"} decorative /> {success ? "Passed" : "Failed"}
    </span>
  );
}

function Mean({ estimate: { value, low, high }, format }: { estimate: Estimate; format: Quantity["format"] }) {
  return (
    <>
      <span className="block font-medium text-base">{format(value)}</span>
      {low !== null && high !== null && low < high && (
        <span className="text-faint text-xs">{`${format(low)}–${format(high)}`}</span>
      )}
    </>
  );
}

interface TableProps<Item> {
  label: string;
  columns: Column<Item>[];
  items: Item[];
  keyOf: (item: Item) => string;
}

/** It leaves out a column of which nothing is known. The first stays in view while the rest scroll. */
function Table<Item>({ label, columns, items, keyOf }: TableProps<Item>) {
  const known = columns.filter((column) => !isUnknown(column, items));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="overflow-x-auto rounded-xl border bg-raised shadow-card">
      <table aria-label={label} className="w-full whitespace-nowrap text-left text-sm">
        <thead>
          <tr>
            {known.map((column) => (
              <th
                key={column.label}
                className="bg-well px-2.5 py-2 font-medium text-soft first:sticky first:left-0 first:pl-4"
              >
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={keyOf(item)} className="border-t align-baseline">
              {known.map((column) => (
                <td
                  key={column.label}
                  className="px-2.5 py-2 first:sticky first:left-0 first:max-w-48 first:truncate first:bg-raised first:pl-4 first:font-medium"
                >
                  {column.cell(item) ?? <span className="text-faint">Unknown</span>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function isUnknown<Item>({ cell }: Column<Item>, items: Item[]): boolean {
  return items.every((item) => cell(item) === null);
}
