import clsx from "clsx";
import { ArrowDownFromLine, ArrowUpFromLine, type LucideIcon, UnfoldVertical } from "lucide-react";
import type { MouseEvent } from "react";
import { useOperation } from "@/components/data/api";
import { withNothingHidden } from "@/components/ui/text";
import { count } from "@/lib/board/words";
import type { Gap, Span } from "./context";

const STEP = 20;
const BUTTON = "flex h-7 shrink-0 items-center -outline-offset-2 hover:bg-accent/12 by-touch:h-9";

interface GapRowProps {
  gap: Gap;
  path: string;
  narrow?: boolean;
  onExpand: (span: Span) => Promise<void>;
}

/** In place of unchanged lines, with the means to show some or all of them. */
export function GapRow({ gap: { span, above, below, within }, path, narrow, onExpand }: GapRowProps) {
  const { mutate, isPending, error } = useOperation(onExpand);
  const [from, to] = span;
  const hasSteps = to - from > STEP && (above || below);
  const gutter = clsx(
    "flex shrink-0 items-center justify-center self-stretch bg-accent/5 text-accent",
    narrow ? "w-12 md:w-13" : "w-16 md:w-24",
  );
  const name = withNothingHidden(path);

  function expand({ currentTarget }: MouseEvent<HTMLElement>, asked: Span) {
    // The button may go with the lines that it shows, and the keys must go on scrolling the diff.
    const scroller = currentTarget.closest<HTMLElement>("[tabindex]");
    const isLast = asked === span || to - from <= 2 * STEP || !Number.isFinite(to);
    if (isLast) scroller?.focus({ preventScroll: true });
    mutate(asked);
  }

  const step = (Icon: LucideIcon, label: string, asked: Span) => (
    <button
      type="button"
      data-repeats
      title={label}
      aria-label={`${label} of ${name}`}
      className={clsx(BUTTON, "min-w-6 grow justify-center")}
      onClick={(event) => expand(event, asked)}
    >
      <Icon />
    </button>
  );

  return (
    <div aria-busy={isPending} className="flex items-center bg-accent/5 text-xs aria-busy:cursor-progress">
      {hasSteps && (
        <div className={gutter}>
          {above && step(ArrowDownFromLine, `Expand down from line ${from - 1}`, [from, from + STEP])}
          {below && step(ArrowUpFromLine, `Expand up from line ${to}`, [to - STEP, to])}
        </div>
      )}
      <button
        type="button"
        className={clsx(BUTTON, "pr-2.5 text-soft hover:text-ink")}
        onClick={(event) => expand(event, span)}
      >
        {!hasSteps && (
          <span className={gutter}>
            <UnfoldVertical />
          </span>
        )}
        <span className="pl-5">
          {Number.isFinite(to) ? `Show ${count(to - from, "unchanged line")}` : `Show the ${above ? "rest" : "file"}`}
        </span>
        <span className="sr-only">
          {above || below ? " of" : ""} {name}
        </span>
      </button>
      {error ? (
        <p role="alert" className="wrap-anywhere px-1.5 py-1 text-red">
          {error.message}
        </p>
      ) : (
        <p className="truncate px-1.5 font-mono text-faint [font-variant-ligatures:none]">
          {withNothingHidden(within)}
        </p>
      )}
    </div>
  );
}
