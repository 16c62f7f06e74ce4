import clsx from "clsx";
import { endingOf } from "@/components/status/endings";
import { StatusIcon } from "@/components/status/status";
import { openingSentence } from "@/components/ui/text";
import { Elapsed } from "@/components/ui/time";
import type { RunView } from "@/lib/contract/views";
import { LIST_ROW, Section, ShortList } from "./section";

interface AttemptsProps {
  runs: RunView[];
  chosen: number;
  onChoose: (attempt: number) => void;
}

/** A card that waits and carries on has several runs in one attempt. The last of them speaks for it. */
export function Attempts({ runs, chosen, onChoose }: AttemptsProps) {
  const lasts = runs.filter((run, index) => runs[index + 1]?.attempt !== run.attempt);
  const several = lasts.length > 1;
  return (
    <Section title="Attempts" note={several ? "Choose one to see its inputs and output" : undefined}>
      <ShortList items={lasts.toReversed()} keyOf={(run) => String(run.attempt)}>
        {(run) => {
          const { label, like } = endingOf(run);
          return (
            <button
              type="button"
              aria-pressed={run.attempt === chosen}
              className={clsx(LIST_ROW, several && "aria-pressed:bg-accent/8")}
              onClick={() => onChoose(run.attempt)}
            >
              <StatusIcon status={like} decorative />
              <span className="shrink-0 font-medium">Attempt {run.attempt}</span>
              <span className="truncate text-soft">
                {run.detail ? `${label}: ${openingSentence(run.detail)}` : label}
              </span>
              <span className="ml-auto shrink-0 text-soft">
                <WorkingTime runs={runs} last={run} />
              </span>
            </button>
          );
        }}
      </ShortList>
    </Section>
  );
}

/** The time in an attempt's runs, without the waits between them. */
export function WorkingTime({ runs, last }: { runs: RunView[]; last: RunView }) {
  const earlier = runs.filter((run) => run.attempt === last.attempt && run !== last);
  const worked = earlier.reduce((sum, { startedAt, endedAt }) => sum + (endedAt ?? startedAt) - startedAt, 0);
  return <Elapsed from={last.startedAt - worked} to={last.endedAt} />;
}
