import { CircleQuestionMark, Equal, EqualNot } from "lucide-react";
import Link from "next/link";
import { routes } from "@/components/navigation/routes";
import { LOOKS } from "@/components/status/looks";
import { Meter } from "@/components/ui/progress";
import { count } from "@/lib/board/words";
import type { ExperimentResult, ExperimentVerdict } from "@/lib/contract/experiments";
import { IntervalChart, roundUp } from "./interval-chart";
import { MEASURED, signed } from "./measures";
import { Holdup } from "./standing";

const KINDS = {
  difference: { label: "A difference was found", icon: EqualNot },
  no_difference: { label: "No detectable difference", icon: Equal },
  unknown: { label: "No verdict", icon: CircleQuestionMark },
};

export function Verdict({ experiment }: { experiment: ExperimentResult }) {
  return (
    <section aria-label="Verdict" className="space-y-2.5 rounded-xl border bg-raised p-4 shadow-card">
      {experiment.verdict ? (
        <Reached verdict={experiment.verdict} experiment={experiment} />
      ) : (
        <Awaited experiment={experiment} />
      )}
    </section>
  );
}

function Reached({ verdict, experiment: { measure } }: { verdict: ExperimentVerdict; experiment: ExperimentResult }) {
  const { label, icon: Icon } = KINDS[verdict.kind];
  const rows = verdict.comparisons.flatMap(({ variant, difference }) =>
    difference ? { name: variant, estimate: difference } : [],
  );
  const reach = roundUp(Math.max(...rows.flatMap(({ estimate: { low, high } }) => [-(low ?? 0), high ?? 0])));
  return (
    <>
      <h2 className="flex items-center gap-1.5 font-medium text-accent text-sm">
        <Icon /> {label}
      </h2>
      <p className="wrap-anywhere text-pretty font-semibold text-lg tracking-tight md:text-xl">{verdict.text}</p>
      {rows.length > 0 && (
        <figure className="border-t pt-3">
          <figcaption className="mb-2 text-sm text-soft">
            The difference in {measure} from “{verdict.baseline}”. Where an interval crosses zero, chance could explain
            it
            {verdict.kind === "no_difference" ? ", though more trials may yet show a small one." : "."}
          </figcaption>
          <IntervalChart
            rows={rows}
            range={[-reach, reach]}
            format={(value) => signed(value, MEASURED[measure].format)}
          />
        </figure>
      )}
    </>
  );
}

function Awaited({ experiment }: { experiment: ExperimentResult }) {
  const { status, progress, swarmId, measure } = experiment;
  const isCancelled = status === "cancelled";
  return (
    <>
      <h2 className="font-semibold text-lg tracking-tight">{isCancelled ? "No verdict" : "No verdict yet"}</h2>
      <p className="text-soft">
        {isCancelled
          ? "It was cancelled before every trial was in."
          : `It is judged by ${measure} once every trial is in. Looking earlier would find differences that are not there.`}{" "}
        {swarmId && status === "running" && (
          <Link prefetch={false} href={routes.swarm(swarmId)} className="rounded font-medium text-accent underline">
            Watch the current trial
          </Link>
        )}
      </p>
      <TrialProgress progress={progress} status={status} />
      <Holdup experiment={experiment} />
    </>
  );
}

export function TrialProgress({ progress: { done, total }, status }: Pick<ExperimentResult, "progress" | "status">) {
  return (
    <p className="flex items-center gap-3 text-sm text-soft">
      <Meter fraction={done / total} tone={LOOKS[status].tone} className="flex-1" />
      {`${done} of ${count(total, "trial")}`}
    </p>
  );
}
