import { ListChecks } from "lucide-react";
import { useState } from "react";
import { keyOf } from "@/components/data/needs";
import { useResults } from "@/components/data/reports";
import { Unloaded } from "@/components/navigation/page";
import { NeedRow } from "@/components/needs/need-row";
import { Part, Rows } from "@/components/report/part";
import { EmptyState } from "@/components/ui/empty-state";
import { useShortcut } from "@/components/ui/use-shortcut";
import { type Report, RISKS } from "@/lib/contract/reports";
import type { PhaseView, SwarmResult } from "@/lib/contract/views";
import { Ending } from "./ending";
import { LeftAside } from "./left-aside";
import { StopRow } from "./stop-row";
import { RISK_WORDS, type Stop, stopsOf } from "./stops";
import { Summary } from "./summary";
import { useSeen } from "./use-seen";
import { Walk } from "./walk";

interface SwarmReviewProps {
  swarm: SwarmResult;
  phase?: PhaseView;
}

/** One review of the whole swarm: what needs a decision, the cards by risk, and then the merge. */
export function SwarmReview(props: SwarmReviewProps) {
  const { data: report, error } = useResults(props.swarm);
  if (!report) return <Unloaded what="the review" error={error} />;
  if (report.swarm.startedAt !== null) return <Overview report={report} {...props} />;
  const text = "As cards end, their work is listed here for you to read, the riskiest first.";
  return <EmptyState icon={ListChecks} title="Nothing to review yet" text={text} />;
}

function Overview({ swarm, phase, report }: SwarmReviewProps & { report: Report }) {
  const cards = swarm.cards.filter((card) => !phase || card.phase === phase.name);
  const ids = new Set(cards.map(({ id }) => id));
  const needs = report.needs.filter(({ kind, cardId }) => kind !== "flag" && (!cardId || ids.has(cardId)));
  const planned = cards.filter(({ parentId }) => parentId === null);
  const stops = stopsOf(report, cards);
  const seen = useSeen(swarm.id);
  const unseen = stops.filter((stop) => !seen.has(stop));
  const [first, walkFrom] = useState<Stop>();
  const walkOn = () => walkFrom(unseen[0] ?? stops[0]);
  useShortcut("j", walkOn);

  return (
    <article aria-label="Review" className="mx-auto w-full max-w-4xl space-y-7 px-3 py-5 md:px-6 md:py-7">
      {stops.length > 0 && <Summary stops={stops} unseen={unseen.length} onWalk={walkOn} />}
      {needs.length > 0 && (
        <Part {...RISK_WORDS.decision} amount={needs.length}>
          <Rows items={needs}>{(need) => <NeedRow key={keyOf(need)} need={need} />}</Rows>
        </Part>
      )}
      {RISKS.map((risk) => {
        const group = stops.filter((stop) => stop.risk === risk);
        if (risk === "decision" || group.length === 0) return null;
        return (
          <Part key={risk} {...RISK_WORDS[risk]} amount={group.length}>
            <Rows items={group}>
              {(stop) => <StopRow key={stop.card.id} stop={stop} seen={seen} onOpen={() => walkFrom(stop)} />}
            </Rows>
          </Part>
        );
      })}
      <LeftAside
        title="Still to come"
        note="Each is listed above once it ends."
        cards={planned.filter(({ status }) => status === "queued" || status === "running")}
      />
      <LeftAside
        title="Left out"
        note="Dropped or cancelled."
        cards={planned.filter(({ status }) => status === "cancelled")}
      />
      <Ending swarm={swarm} unseen={unseen.length} />
      {first && <Walk swarm={swarm} stops={stops} first={first} seen={seen} onClose={() => walkFrom(undefined)} />}
    </article>
  );
}
