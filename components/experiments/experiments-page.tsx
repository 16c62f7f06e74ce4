"use client";

import { FlaskConical, Plus } from "lucide-react";
import Link from "next/link";
import { Allowed } from "@/components/actions/allowed";
import { useExperiments } from "@/components/data/experiments";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { Page, Unloaded } from "@/components/navigation/page";
import { useParam } from "@/components/navigation/params";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { StatusBadge } from "@/components/status/status";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Moment } from "@/components/ui/time";
import type { ExperimentSummary } from "@/lib/contract/experiments";
import { ExperimentPage } from "./experiment-page";
import { standingOf } from "./standing";
import { TrialProgress } from "./verdict";

export function ExperimentsPage() {
  const id = useParam("experiment");
  return id ? <ExperimentPage id={id} /> : <ExperimentList />;
}

function ExperimentList() {
  const open = useOpenOverlay();
  const { data: experiments, error } = useExperiments();
  const create = (
    <Allowed to="startExperiment">
      <Button variant="primary" icon={Plus} onClick={() => open("newExperiment")}>
        New experiment
      </Button>
    </Allowed>
  );
  return (
    <Page title="Experiments" actions={experiments?.length ? create : undefined}>
      {!experiments ? (
        <Unloaded what="the experiments" error={error} />
      ) : experiments.length === 0 ? (
        <EmptyState
          icon={FlaskConical}
          title="Is a swarm worth it?"
          text="An experiment runs several ways of working on the same tasks, judges each trial by your check, and says whether they really differ."
        >
          {create}
        </EmptyState>
      ) : (
        <div className="overflow-y-auto p-3 md:p-6">
          <ul aria-label="Experiments" className="mx-auto max-w-3xl space-y-2.5">
            {experiments.map((experiment) => (
              <Row key={experiment.id} experiment={experiment} />
            ))}
          </ul>
        </div>
      )}
    </Page>
  );
}

function Row({ experiment }: { experiment: ExperimentSummary }) {
  const { id, title, status, measure, progress, verdict, error, waitingOn, createdAt } = experiment;
  return (
    <li>
      <Link
        prefetch={false}
        href={routes.experiment(useBoard().name, id)}
        className="block space-y-1.5 rounded-xl border bg-raised px-4 py-3 shadow-card hover:border-line-strong"
      >
        <div className="flex items-center justify-between gap-3">
          <h2 className="truncate font-semibold text-lg">{title}</h2>
          <StatusBadge status={standingOf(experiment)} />
        </div>
        <p className="wrap-anywhere line-clamp-3 empty:hidden">{verdict?.text ?? error ?? waitingOn?.text}</p>
        {!verdict && <TrialProgress progress={progress} status={status} />}
        <p className="text-faint text-sm">
          Judged by {measure} · <Moment at={createdAt} />
        </p>
      </Link>
    </li>
  );
}
