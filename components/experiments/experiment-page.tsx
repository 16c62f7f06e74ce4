import type { ReactNode } from "react";
import { useExperiment } from "@/components/data/experiments";
import { Page, Unloaded } from "@/components/navigation/page";
import { StatusBadge } from "@/components/status/status";
import { Warnings } from "@/components/status/warnings";
import { isNotFound } from "@/lib/board/refusal";
import { Controls } from "./controls";
import { standingOf } from "./standing";
import { TrialTable, VariantTable } from "./tables";
import { TrialCharts } from "./trial-charts";
import { Verdict } from "./verdict";

export function ExperimentPage({ id }: { id: string }) {
  const { data: experiment, error } = useExperiment(id);
  // What was read before it was deleted elsewhere must not stay on the screen.
  if (!experiment || isNotFound(error)) {
    return (
      <Page title="Experiment">
        <Unloaded what="this experiment" error={error} />
      </Page>
    );
  }
  return (
    <Page
      title={experiment.title}
      badge={<StatusBadge status={standingOf(experiment)} compact />}
      actions={<Controls experiment={experiment} />}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div tabIndex={0} className="relative overflow-y-auto p-3 -outline-offset-2 md:p-6">
        <div className="mx-auto max-w-4xl space-y-6">
          <div className="space-y-3">
            <Verdict experiment={experiment} />
            <Warnings warnings={experiment.warnings} />
          </div>
          {experiment.trials.length > 0 && (
            <>
              <Section heading="Variants" note="Means over all trials, failures included, with 95% intervals.">
                <VariantTable experiment={experiment} />
              </Section>
              <Section heading="Each trial">
                <TrialCharts experiment={experiment} />
              </Section>
              <Section heading="Trials" note="In the order in which they ran. Each opens its swarm.">
                <TrialTable trials={experiment.trials} />
              </Section>
            </>
          )}
        </div>
      </div>
    </Page>
  );
}

function Section({ heading, note, children }: { heading: string; note?: string; children: ReactNode }) {
  return (
    <section>
      <div className="mb-2 flex flex-wrap items-baseline gap-x-3">
        <h2 className="font-semibold text-lg">{heading}</h2>
        {note && <p className="text-faint text-sm">{note}</p>}
      </div>
      {children}
    </section>
  );
}
