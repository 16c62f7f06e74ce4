import clsx from "clsx";
import {
  ArrowRightLeft,
  ChartGantt,
  FileText,
  History,
  ListChecks,
  PencilRuler,
  Radio,
  SquareKanban,
  Workflow,
  X,
} from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Allowed } from "@/components/actions/allowed";
import { Board } from "@/components/board/board";
import { setParam, useParam } from "@/components/navigation/params";
import { PlanTools } from "@/components/plan/plan-tools";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Kbd } from "@/components/ui/kbd";
import { useShortcut } from "@/components/ui/use-shortcut";
import { shorten } from "@/lib/board/words";
import type { SwarmResult } from "@/lib/contract/views";

const Plan = lazy(async () => ({ default: (await import("@/components/plan/plan-view")).PlanView }));
const Graph = lazy(async () => ({ default: (await import("@/components/graph/graph")).Graph }));
const Timeline = lazy(async () => ({ default: (await import("@/components/timeline/timeline")).Timeline }));
const Report = lazy(async () => ({ default: (await import("@/components/report/report")).Report }));
const Activity = lazy(async () => ({ default: (await import("@/components/activity/activity")).Activity }));
const Review = lazy(async () => ({ default: (await import("@/components/swarm-review/swarm-review")).SwarmReview }));
const Handoffs = lazy(async () => ({ default: (await import("@/components/handoffs/handoffs")).Handoffs }));
const Live = lazy(async () => ({ default: (await import("@/components/live/live-runs")).LiveRuns }));

export const VIEWS = [
  { name: null, label: "Board", icon: SquareKanban, shortcut: "1", View: null },
  { name: "plan", label: "Plan", icon: PencilRuler, shortcut: "2", View: Plan },
  { name: "graph", label: "Graph", icon: Workflow, shortcut: "3", View: Graph },
  { name: "timeline", label: "Timeline", icon: ChartGantt, shortcut: "4", View: Timeline },
  { name: "report", label: "Report", icon: FileText, shortcut: "5", View: Report },
  { name: "activity", label: "Activity", icon: History, shortcut: "6", View: Activity },
  { name: "review", label: "Review", icon: ListChecks, shortcut: "7", View: Review },
  { name: "handoffs", label: "Handoffs", icon: ArrowRightLeft, shortcut: "8", View: Handoffs },
  { name: "live", label: "Live", icon: Radio, shortcut: "9", View: Live },
] as const;

type View = (typeof VIEWS)[number];

/** A view with a scroller of its own fills what is left. Where that is too little, what is above it scrolls away. */
const FRAMED = "flex-[1_0_0px] min-h-[min(24rem,100%)] max-md:min-h-full";

/** These are read like a page. */
const HEIGHTS: Partial<Record<View["label"], string>> = {
  Plan: "shrink-0 grow md:min-h-[min(24rem,100%)] md:basis-0",
  Report: "shrink-0 grow",
  Activity: "shrink-0 grow",
  Live: "shrink-0 grow",
  Review: "shrink-0 grow",
};

function useView(): View {
  const named = useParam("view");
  return VIEWS.find(({ name }) => name === named) ?? VIEWS[0];
}

/** The tabs, and below them the view that the address names. */
export function Views({ swarm }: { swarm: SwarmResult }) {
  const [current, phaseId] = [useView(), useParam("phase")];
  const [toolSlot, setToolSlot] = useState<HTMLElement | null>(null);
  const phase = swarm.phases.find(({ id }) => id === phaseId);
  return (
    <div className={clsx("relative flex flex-col", HEIGHTS[current.label] ?? FRAMED)}>
      <div className="sticky top-0 z-10 flex shrink-0 flex-wrap items-center gap-x-2 border-b bg-page px-1.5 md:px-2.5">
        <nav aria-label="Views" className="mr-auto flex max-w-full overflow-x-auto [scrollbar-width:none]">
          {VIEWS.map((view) => (
            <Tab key={view.label} view={view} current={view === current} />
          ))}
        </nav>
        {phase && (
          <Button icon={X} title="Show every phase" className="m-1" onClick={() => setParam("phase", null)}>
            Only {shorten(phase.name, 24)}
          </Button>
        )}
        {current.name === "plan" && <PlanTools swarm={swarm} />}
        <div ref={setToolSlot} className="contents" />
      </div>
      {swarm.cards.length === 0 && current.name !== "plan" && current.name !== "activity" ? (
        <NoCards />
      ) : (
        <Suspense>
          {current.View ? <current.View swarm={swarm} phase={phase} /> : <Board work={swarm} toolSlot={toolSlot} />}
        </Suspense>
      )}
    </div>
  );
}

function NoCards() {
  return (
    <EmptyState
      icon={SquareKanban}
      title="No cards yet"
      text="A swarm’s cards are typed or pasted into its phases, in the Plan view."
    >
      <Allowed to="addCard">
        <Button variant="primary" icon={PencilRuler} shortcut="2" onClick={() => setParam("view", "plan")}>
          Add cards
        </Button>
      </Allowed>
    </EmptyState>
  );
}

function Tab({ view: { name, label, icon: Icon, shortcut }, current }: { view: View; current: boolean }) {
  const show = () => setParam("view", name);
  useShortcut(shortcut, show);
  return (
    <button
      type="button"
      aria-current={current && "page"}
      className={clsx(
        "flex h-9.5 min-w-8 shrink-0 items-center justify-center gap-1 border-b-2 px-1 pt-0.5 sm:mx-1 font-medium text-sm -outline-offset-2",
        current ? "border-accent" : "border-transparent text-faint hover:text-ink",
      )}
      onClick={show}
    >
      <Icon className="sm:max-2xl:hidden" />
      <span className={clsx(!current && "max-sm:sr-only")}>{label}</span>
      <Kbd className="h-3.5! min-w-3.5! px-0! text-[10px]! text-faint">{shortcut}</Kbd>
    </button>
  );
}
