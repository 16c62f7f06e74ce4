import clsx from "clsx";
import { TONES, type Tone } from "./tone";

export function ProgressRing({ fraction, tone }: { fraction: number; tone: Tone }) {
  return (
    <svg
      aria-hidden
      viewBox="0 0 14 14"
      fill="none"
      strokeWidth={2}
      className={clsx("size-3.5 shrink-0 -rotate-90", TONES[tone])}
    >
      <circle cx={7} cy={7} r={5.5} className="stroke-current/25" />
      <circle cx={7} cy={7} r={5.5} pathLength={1} strokeDasharray={`${fraction} 1`} className="stroke-vivid" />
    </svg>
  );
}

export interface Share {
  name: string;
  amount: number;
  tone: Tone;
}

/** Beyond this, one segment for each item would be too thin to see. */
const MOST_SEGMENTS = 24;

/** One segment for each item while they are few, and one for each share when they are many. */
export function SegmentedBar({ shares, label, short }: { shares: Share[]; label: string; short?: boolean }) {
  const total = shares.reduce((sum, share) => sum + share.amount, 0);
  const segments = shares.flatMap((share) =>
    total > (short ? MOST_SEGMENTS / 3 : MOST_SEGMENTS)
      ? [share]
      : Array.from({ length: share.amount }, (_, index) => ({ ...share, name: `${share.name} ${index}`, amount: 1 })),
  );

  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      className={clsx("flex h-1.5 gap-0.5 rounded-full empty:bg-line", short ? "min-w-12 flex-1" : "min-w-28")}
    >
      {segments.map(({ name, amount, tone }) => (
        <span
          key={name}
          style={{ flexGrow: amount }}
          className={clsx("min-w-1 rounded-full", tone === "neutral" ? "bg-line-strong/70" : ["bg-vivid", TONES[tone]])}
        />
      ))}
    </span>
  );
}

/** How full something is. It only repeats the figures beside it, so it is hidden from screen readers. */
export function Meter({ fraction, tone, className }: { fraction: number; tone: Tone; className?: string }) {
  return (
    <span aria-hidden className={clsx("block h-1.5 overflow-hidden rounded-full bg-line", TONES[tone], className)}>
      <span className="block h-full rounded-full bg-vivid" style={{ width: `${Math.min(1, fraction) * 100}%` }} />
    </span>
  );
}
