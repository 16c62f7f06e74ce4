import clsx from "clsx";
import type { AnyStatus } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { openingSentence } from "@/components/ui/text";
import { Elapsed } from "@/components/ui/time";
import type { RunView } from "@/lib/contract/views";
import { LIST_ROW, Section, ShortList } from "./section";

const ENDINGS: Record<NonNullable<RunView["outcome"]> | "live", { label: string; like: AnyStatus }> = {
  live: { label: "Running", like: "running" },
  handed_off: { label: "Handed off", like: "done" },
  blocked: { label: "Asked", like: "blocked" },
  deferred: { label: "Deferred", like: "paused" },
  failed: { label: "Failed", like: "failed" },
  interrupted: { label: "Interrupted", like: "paused" },
  cancelled: { label: "Cancelled", like: "cancelled" },
};

interface AttemptsProps {
  runs: RunView[];
  chosen: RunView;
  onChoose: (run: RunView) => void;
}

export function Attempts({ runs, chosen, onChoose }: AttemptsProps) {
  const several = runs.length > 1;
  return (
    <Section title="Attempts" note={several ? "Choose one to see its inputs and output" : undefined}>
      <ShortList items={runs.toReversed()} keyOf={(run) => run.id}>
        {(run) => {
          const { label, like } = ENDINGS[run.outcome ?? "live"];
          return (
            <button
              type="button"
              aria-pressed={run === chosen}
              className={clsx(LIST_ROW, several && "aria-pressed:bg-accent/8")}
              onClick={() => onChoose(run)}
            >
              <StatusIcon status={like} decorative />
              <span className="shrink-0 font-medium">Attempt {run.attempt}</span>
              <span className="truncate text-soft">
                {run.detail ? `${label}: ${openingSentence(run.detail)}` : label}
              </span>
              <span className="ml-auto shrink-0 text-soft">
                <Elapsed from={run.startedAt} to={run.endedAt} />
              </span>
            </button>
          );
        }}
      </ShortList>
    </Section>
  );
}
