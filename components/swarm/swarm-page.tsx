"use client";

import { useStatus } from "@/components/data/pushed";
import { useSwarm } from "@/components/data/swarms";
import { DraftForecast } from "@/components/forecast/draft-forecast";
import { Branch } from "@/components/merge/branch";
import { Page, Unloaded } from "@/components/navigation/page";
import { useParam } from "@/components/navigation/params";
import { StatusBadge } from "@/components/status/status";
import { Warnings } from "@/components/status/warnings";
import { Controls } from "./controls";
import { Creator } from "./creator";
import { Figures } from "./figures";
import { Goal, Outdated, Place, Shelved } from "./notes";
import { PhaseStrip } from "./phase-strip";
import { Flagged, Standing } from "./standing";
import { Views } from "./views";

const NO_ID = new Error("This address names no swarm. Choose one in the sidebar.");

export function SwarmPage() {
  const id = useParam("id");
  const { data: swarm, error } = useSwarm(id);
  const configWarnings = useStatus()?.config.warnings ?? [];
  if (!swarm) {
    return (
      <Page title="Swarm">
        <Unloaded what="this swarm" error={id ? error : NO_ID} />
      </Page>
    );
  }

  // The config matters only while a card may still run.
  const open = swarm.status !== "done" && swarm.shelvedAt === null;
  return (
    <Page
      key={swarm.id}
      title={swarm.title}
      badge={<StatusBadge status={swarm.standing} compact />}
      actions={
        <>
          <Figures swarm={swarm} className="mr-2.5 max-xl:hidden" />
          <Controls swarm={swarm} />
        </>
      }
    >
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        <div className="relative shrink-0 space-y-2 px-3 pt-2.5 md:px-4">
          <Figures swarm={swarm} className="xl:hidden" />
          <div className="flex items-start gap-x-4 gap-y-2 empty:hidden max-lg:flex-wrap">
            {swarm.goal && <Goal goal={swarm.goal} />}
            <Creator swarmId={swarm.id} />
            <Flagged swarm={swarm} />
            <Branch swarm={swarm} />
          </div>
          {swarm.shelvedAt !== null && <Shelved at={swarm.shelvedAt} />}
          {swarm.status === "draft" && <Place swarm={swarm} />}
          <Standing swarm={swarm} />
          <Warnings warnings={[...swarm.warnings, ...(open ? configWarnings : [])]} />
          {open && swarm.outdated && <Outdated swarmId={swarm.id} />}
          {swarm.status === "draft" && <DraftForecast swarm={swarm} />}
          <PhaseStrip swarm={swarm} />
        </div>
        <Views swarm={swarm} />
      </div>
    </Page>
  );
}
