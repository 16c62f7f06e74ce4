import type { Estimate } from "@/lib/contract/experiments";

interface Row {
  name: string;
  estimate: Estimate | null;
  trials?: { id: string; value: number; passed: boolean; label: string }[];
}

interface ChartProps {
  rows: Row[];
  /** The values at its two ends. A line is drawn at zero. */
  range: [number, number];
  format: (value: number) => string;
}

const TRIAL_LEVELS = 5;

/** A row for each variant: its trials above, and below them its mean with the interval. */
export function IntervalChart({ rows, range: [least, most], format }: ChartProps) {
  const x = (value: number) => `${(100 * (value - least)) / (most - least || 1)}%`;
  const ticks = [least, (least + most) / 2, most];
  return (
    <div className="grid grid-cols-[fit-content(30%)_1fr] items-center gap-x-4 pr-2 text-sm">
      {rows.map(({ name, estimate, trials }) => {
        const [height, middle] = trials ? [58, 48] : [32, 16];
        return (
          <div key={name} className="contents">
            <span title={name} className="truncate font-medium">
              {name}
            </span>
            <svg
              role="img"
              aria-label={`${name}: ${describe(estimate, format)}`}
              height={height}
              className="w-full overflow-visible"
            >
              {ticks.map((tick) => (
                <line
                  key={tick}
                  x1={x(tick)}
                  x2={x(tick)}
                  y2={height}
                  className={tick === 0 ? "stroke-faint" : "stroke-line"}
                />
              ))}
              {trials && <line x2="100%" y1={height} y2={height} className="stroke-line" />}
              {trials?.map(({ id, value, passed, label }, index) => (
                // Equal values would hide one another on one line.
                <svg key={id} x={x(value)} y={8 + (index % TRIAL_LEVELS) * 7} overflow="visible">
                  <title>{label}</title>
                  <TrialMark passed={passed} />
                </svg>
              ))}
              {estimate && (
                <svg y={middle} overflow="visible">
                  <title>{describe(estimate, format)}</title>
                  <Interval
                    from={x(estimate.low ?? estimate.value)}
                    at={x(estimate.value)}
                    to={x(estimate.high ?? estimate.value)}
                  />
                </svg>
              )}
            </svg>
          </div>
        );
      })}
      <div
        aria-hidden
        className="col-start-2 mt-1 grid grid-cols-3 text-faint text-xs *:nth-2:text-center *:last:text-right"
      >
        {ticks.map((tick) => (
          <span key={tick}>{format(tick)}</span>
        ))}
      </div>
    </div>
  );
}

export function TrialMark({ passed }: { passed: boolean }) {
  return passed ? (
    <circle r={3.25} className="fill-blue/40 stroke-blue" />
  ) : (
    <path d="M-3.5-3.5l7 7m0-7l-7 7" strokeWidth={1.75} strokeLinecap="round" className="stroke-red" />
  );
}

export function Interval({ from, at, to }: { from: string; at: string; to: string }) {
  return (
    <g strokeWidth={1.5} className="fill-ink stroke-ink">
      <line x1={from} x2={to} />
      <line x1={from} x2={from} y1={-4} y2={4} />
      <line x1={to} x2={to} y1={-4} y2={4} />
      {/* biome-ignore lint/a11y/noSvgWithoutTitle: it only places the diamond */}
      <svg x={at} overflow="visible">
        <path d="M0-4l4 4-4 4-4-4z" />
      </svg>
    </g>
  );
}

/** The least round number that reaches a value, and whose half is round too. */
export function roundUp(value: number): number {
  if (value <= 0) return 1;
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 6, 8].find((step) => step * unit >= value) ?? 10);
}

function describe(estimate: Estimate | null, format: ChartProps["format"]): string {
  if (!estimate) return "unknown";
  const { value, low, high } = estimate;
  return low === null || high === null ? format(value) : `${format(value)}, from ${format(low)} to ${format(high)}`;
}
