import { Download, Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { ActionButton } from "@/components/actions/perform";
import { readTrialsAsCsv, useExperiment } from "@/components/data/experiments";
import { Page, Unloaded } from "@/components/navigation/page";
import { StatusBadge } from "@/components/status/status";
import { Warnings } from "@/components/status/warnings";
import { Button } from "@/components/ui/button";
import { download } from "@/components/ui/download";
import { Menu, MenuItem } from "@/components/ui/menu";
import { messageOf } from "@/lib/board/refusal";
import type { ExperimentResult } from "@/lib/contract/experiments";
import { TrialTable, VariantTable } from "./tables";
import { TrialCharts } from "./trial-charts";
import { Verdict } from "./verdict";

export function ExperimentPage({ id }: { id: string }) {
  const { data: experiment, error } = useExperiment(id);
  if (!experiment) {
    return (
      <Page title="Experiment">
        <Unloaded what="this experiment" error={error} />
      </Page>
    );
  }
  return (
    <Page
      title={experiment.title}
      badge={<StatusBadge status={experiment.status} compact />}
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

function Controls({ experiment }: { experiment: ExperimentResult }) {
  const { id, title, status } = experiment;
  const saveCsv = () =>
    readTrialsAsCsv(id).then(
      (csv) => download(title, "csv", csv),
      (error) => toast.error(messageOf(error)),
    );
  return (
    <>
      {status === "running" && (
        <ActionButton
          action={{ label: "Pause", icon: Pause, verb: { name: "pauseExperiment", input: { id } } }}
          title="The trial that is cut short runs afresh when you resume."
        />
      )}
      {(status === "paused" || status === "failed") && (
        <ActionButton
          variant="primary"
          action={{ label: "Resume", icon: Play, verb: { name: "resumeExperiment", input: { id } } }}
        />
      )}
      <Menu
        trigger={
          <Button icon={Download}>
            <span className="max-sm:sr-only">Download</span>
          </Button>
        }
      >
        <MenuItem
          icon={Download}
          label="All of it as JSON"
          onSelect={() => download(title, "json", JSON.stringify(experiment, null, 2))}
        />
        <MenuItem icon={Download} label="The trials as CSV" onSelect={saveCsv} />
      </Menu>
    </>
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
