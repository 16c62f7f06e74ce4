"use client";

import { FileCode, LayoutTemplate, PencilRuler, Sparkles, SquareKanban } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { Allowed } from "@/components/actions/allowed";
import { useMay } from "@/components/data/me";
import { useSwarms } from "@/components/data/swarms";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { Page, Unloaded } from "@/components/navigation/page";
import { useParam } from "@/components/navigation/params";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { GuideLink } from "@/components/setup/guide-link";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import type { SwarmSummary } from "@/lib/contract/views";

export function HomePage() {
  const open = useOpenOverlay();
  const may = useMay();
  const router = useRouter();
  const { name: board, swarms, error } = useBoard();
  const [named, everywhere] = [useParam("board"), useSwarms().data ?? []];
  // A lone swarm, such as the sample of a first start, says more than an overview of it would.
  const isOverview = named === null && everywhere.length > 1;
  const needsAgent = useProfilesHere().data?.length === 0 && may("acceptOffer");
  const destination = isOverview ? routes.overview(board) : addressOf(swarms && mostRelevant(swarms));
  const isEmpty = swarms?.length === 0 && !isOverview;
  useEffect(() => {
    if (destination) router.replace(destination);
  }, [destination, router]);

  return (
    <Page title="Swarms">
      {isEmpty && !may("createSwarm") ? (
        <EmptyState icon={SquareKanban} title="No swarms yet" text="Each one appears here as soon as it is made." />
      ) : isEmpty ? (
        <EmptyState
          icon={SquareKanban}
          title="Start your first swarm"
          text={
            <>
              A swarm is one goal, laid out as cards in phases. Make one here, or run <Code>muster run plan.yaml</Code>{" "}
              and watch it appear.
            </>
          }
        >
          {needsAgent && (
            <div className="mb-3 w-full space-y-2.5 rounded-xl border bg-raised p-4 shadow-card">
              <p className="text-pretty text-soft">No agent is set up yet, so cards can only run shell commands.</p>
              <GuideLink variant="primary" />
            </div>
          )}
          <Allowed to="startPlanning">
            <Button variant={needsAgent ? "plain" : "primary"} icon={Sparkles} onClick={() => open("newSwarm")}>
              Describe a goal
            </Button>
          </Allowed>
          <Button icon={LayoutTemplate} onClick={() => open("newFromTemplate")}>
            Use a template
          </Button>
          <Button icon={FileCode} onClick={() => open("newFromPlan")}>
            Paste a plan
          </Button>
          <Allowed to="addPhase">
            <Button variant="quiet" icon={PencilRuler} onClick={() => open("newFromNothing")}>
              Plan from nothing
            </Button>
          </Allowed>
          <Button variant="quiet" shortcut="C" onClick={() => open("newCard")}>
            Run a single card
          </Button>
        </EmptyState>
      ) : (
        <Unloaded what="the swarms" error={error} />
      )}
    </Page>
  );
}

/** A blank swarm opens where its cards are typed. This may overtake the dialog that made it, and must agree with it. */
function addressOf(swarm: SwarmSummary | undefined): string | undefined {
  return swarm && routes.swarm(swarm.id, Object.values(swarm.counts).some(Boolean) ? undefined : "plan");
}

/** The newest that waits for a person, else the newest at work, else the newest. */
function mostRelevant(swarms: SwarmSummary[]): SwarmSummary | undefined {
  return (
    swarms.find(({ status }) => status === "needs_you") ??
    swarms.find(({ status }) => status === "running") ??
    swarms[0]
  );
}
