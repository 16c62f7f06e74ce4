import clsx from "clsx";
import { endingOf } from "@/components/status/endings";
import { StatusIcon } from "@/components/status/status";
import { openingSentence } from "@/components/ui/text";
import { Elapsed } from "@/components/ui/time";
import { shorten } from "@/lib/board/words";
import type { RunGroup } from "./run-groups";
import { LIST_ROW, Section, ShortList } from "./section";

const SUCCESSES = { work: undefined, review: "Approved", merge: "Merged" };

interface AttemptsProps {
  runGroups: RunGroup[];
  chosen: RunGroup;
  onChoose: (runGroup: RunGroup) => void;
}

/** The last run of each group speaks for it. */
export function Attempts({ runGroups, chosen, onChoose }: AttemptsProps) {
  const several = runGroups.length > 1;
  return (
    <Section title="Attempts" note={several ? "Choose one to see its inputs and output" : undefined}>
      <ShortList items={runGroups.toReversed()} keyOf={({ first }) => first.id}>
        {(runGroup) => {
          const { kind, last } = runGroup;
          const { label, like } = endingOf(last);
          const ending = (last.outcome === "handed_off" && SUCCESSES[kind]) || label;
          return (
            <button
              type="button"
              aria-pressed={runGroup === chosen}
              className={clsx(LIST_ROW, several && "aria-pressed:bg-accent/8")}
              onClick={() => onChoose(runGroup)}
            >
              <StatusIcon status={like} decorative />
              <span className="max-w-1/2 shrink-0 truncate font-medium">{runGroup.label}</span>
              <span className="truncate text-soft">
                {last.detail ? `${ending}: ${openingSentence(last.detail)}` : ending}
              </span>
              <span className="ml-auto shrink-0 text-soft">
                {last.machine && `${shorten(last.machine, 20)} · `}
                <WorkingTime runGroup={runGroup} />
              </span>
            </button>
          );
        }}
      </ShortList>
    </Section>
  );
}

/** The time in its runs, without the waits between them. */
export function WorkingTime({ runGroup: { runs, last } }: { runGroup: RunGroup }) {
  const worked = runs.slice(0, -1).reduce((sum, { startedAt, endedAt }) => sum + (endedAt ?? startedAt) - startedAt, 0);
  return <Elapsed from={last.startedAt - worked} to={last.endedAt} />;
}
