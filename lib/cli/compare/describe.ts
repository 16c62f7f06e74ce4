import { isResumable, type Trial } from "../../board/experiment";
import type {
  Estimate,
  ExperimentHold,
  ExperimentResult,
  ExperimentSummary,
  VariantResult,
} from "../../contract/experiments";
import { dollars, duration, memory, percent } from "../../contract/report-words";
import { pad, widest } from "../columns";
import { oneLine, paint } from "../terminal";

const out = process.stdout;

type Format = (value: number) => string;

/** A mean of whole numbers is seldom whole. */
const amount: Format = (value) => value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });

const MEASURE_FORMATS = { success: percent, time: duration, tokens: amount, cost: dollars };

const ROWS: Record<string, (variant: VariantResult) => string> = {
  "Verified success": ({ success }) => withInterval(success, percent),
  Time: ({ seconds }) => withInterval(seconds, duration),
  Tokens: ({ tokens }) => withInterval(tokens, amount),
  Cost: ({ usd }) => withInterval(usd, dollars),
  Turns: ({ turns }) => withInterval(turns, amount),
  "Prompt reuse": ({ promptReuse }) => withInterval(promptReuse, percent),
  Overlap: ({ overlap }) => withInterval(overlap, percent),
  "Peak memory": ({ peakMemoryBytes }) => withInterval(peakMemoryBytes, memory),
  Overhead: ({ overhead }) => percent(overhead),
  Efficiency: ({ efficiency }) => efficiency?.toFixed(2) ?? "unknown",
  Cancellation: ({ cancelledCleanly: clean }) => (clean === null ? "unknown" : clean ? "clean" : "left work running"),
};

export function describeExperiment(experiment: ExperimentResult): string {
  const { title, variants, verdict, measure, status } = experiment;
  const cells = [
    ["", ...variants.map(({ name }) => oneLine(name))],
    ...Object.entries(ROWS).map(([label, cellOf]) => [label, ...variants.map(cellOf)]),
  ];
  const widths = (cells[0] ?? []).map((_, column) => widest(cells.map((row) => row[column] ?? "")));
  const [head = "", ...rows] = cells.map((row) =>
    row
      .map((cell, column) => pad(cell, widths[column] ?? 0))
      .join("   ")
      .trimEnd(),
  );
  const signed: Format = (value) => `${value < 0 ? "-" : "+"}${MEASURE_FORMATS[measure](Math.abs(value))}`;
  const differences = (verdict?.comparisons ?? []).flatMap(({ variant, difference }) =>
    difference
      ? `  ${oneLine(variant)} against ${oneLine(verdict?.baseline ?? "")}: ${withInterval(difference, signed)}`
      : [],
  );
  return [
    paint(
      "bold",
      oneLine(
        verdict?.text ??
          `${title}: no verdict${isResumable(status) ? " yet" : ""}. It is ${describeProgress(experiment)}.`,
      ),
      out,
    ),
    ...differences,
    "",
    paint("bold", head, out),
    ...rows,
    "",
    paint("dim", "Means, with 95% intervals. Failed trials are included.", out),
  ].join("\n");
}

export function describeProgress({ status, waitingOn, progress }: ExperimentSummary): string {
  const standing = !waitingOn ? status : waitingOn.kind === "experiment" ? "queued" : "blocked";
  return `${standing}, after ${progress.done} of ${progress.total} trials`;
}

export function describeHold({ text, experimentId }: ExperimentHold): string {
  return oneLine(experimentId ? `${text} (${experimentId})` : text);
}

export function describeTrial({ variant, task, round, success, seconds, cancelledCleanly }: Trial): string {
  if (round > 0) return oneLine(`${variant} on ${task}: ${success ? "passed" : "failed"} in ${duration(seconds)}`);
  return oneLine(
    `${variant}: ${cancelledCleanly === null ? "ended before it could be cancelled" : `cancelled ${cancelledCleanly ? "cleanly" : "with work left running"}`}`,
  );
}

function withInterval(estimate: Estimate | null, format: Format): string {
  if (!estimate) return "unknown";
  const { value, low, high } = estimate;
  return low === null || high === null || low === high
    ? format(value)
    : `${format(value)} (${format(low)} to ${format(high)})`;
}
