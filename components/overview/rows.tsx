import clsx from "clsx";
import { useFinish } from "@/components/data/overview";
import { routes } from "@/components/navigation/routes";
import { LOOKS } from "@/components/status/looks";
import { NEED_LOOKS } from "@/components/status/needs";
import { sharesOfCounts } from "@/components/status/shares";
import { StatusIcon } from "@/components/status/status";
import { formatDollars } from "@/components/status/usage";
import { SegmentedBar } from "@/components/ui/progress";
import { formatDuration, useNow } from "@/components/ui/time";
import { TONES } from "@/components/ui/tone";
import { sum } from "@/lib/board/lists";
import { describeTimeLeft } from "@/lib/board/time-left";
import { count } from "@/lib/board/words";
import { describeSpent } from "@/lib/contract/cost-words";
import type { Need } from "@/lib/contract/need";
import type { SwarmGlance } from "@/lib/contract/overview";
import { countsOf, topicOf } from "@/lib/contract/progress";
import { clockTime } from "./clock-time";
import { Row } from "./panel";

export function NeedLine({ need, withBoard }: { need: Need; withBoard: boolean }) {
  const { swarm, title, holdsUp } = need;
  const { label, icon: Icon, tone } = NEED_LOOKS[topicOf(need)];
  return (
    <Row
      href={routes.needs(swarm.board)}
      icon={<Icon className={clsx("stroke-vivid", TONES[tone])} strokeWidth={2.25} />}
      title={title}
      board={withBoard ? swarm.board : undefined}
      aside={holdsUp > 0 && `holds up ${count(holdsUp, "card")}`}
    >
      <span className="block truncate">
        {swarm.loose || swarm.title === title ? label : `${label} in ${swarm.title}`}
      </span>
    </Row>
  );
}

interface SwarmProps {
  swarm: SwarmGlance;
  withBoard: boolean;
}

export function UnderWayLine({ swarm, withBoard }: SwarmProps) {
  const { id, status, counts, dropped } = swarm;
  const cost = costOf(swarm);
  const cards = sum(Object.values(counts), (amount) => amount) - dropped;
  return (
    <Row {...headOf(swarm, withBoard)} aside={status === "running" ? cost && `${cost} so far` : LOOKS[status].label}>
      <span className="block py-1">
        <SegmentedBar {...sharesOfCounts(countsOf(swarm))} />
      </span>
      <span className="flex flex-wrap justify-between gap-x-3 pt-0.5">
        <span>
          {counts.done.toLocaleString("en")} of {count(cards, "card")} done
        </span>
        {status === "running" && <Finish id={id} cards={cards} />}
      </span>
    </Row>
  );
}

function Finish({ id, cards }: { id: string; cards: number }) {
  const { data: forecast, dataUpdatedAt } = useFinish(id, cards);
  const now = useNow();
  if (!forecast || forecast.cards === 0) return null;
  const left = describeTimeLeft(forecast, Math.max(0, now - dataUpdatedAt) / 1000);
  return (
    <span className="text-soft">
      Ends {forecast.atLeast ? "after" : "around"} {clockTime(Math.max(now, dataUpdatedAt + forecast.seconds * 1000))} ·{" "}
      {left}
    </span>
  );
}

export function EndedLine({ swarm, withBoard }: SwarmProps) {
  const { startedAt, settledAt, cardId } = swarm;
  const facts = [
    cardId ? "Loose card" : sharesOfCounts(countsOf(swarm)).label,
    startedAt !== null && settledAt !== null && `took ${formatDuration(settledAt - startedAt)}`,
    costOf(swarm) ?? "cost unknown",
  ];
  return (
    <Row {...headOf(swarm, withBoard, "report")} aside={settledAt !== null && clockTime(settledAt)}>
      {facts.filter(Boolean).join(" · ")}
    </Row>
  );
}

function costOf(swarm: SwarmGlance): string | undefined {
  return swarm.usd !== null || swarm.knownUsd > 0 ? describeSpent(swarm, formatDollars) : undefined;
}

function headOf({ id, cardId, title, standing, board }: SwarmGlance, withBoard: boolean, view?: string) {
  return {
    href: cardId ? routes.looseCard(board, cardId) : routes.swarm(id, view),
    icon: <StatusIcon status={cardId && standing === "stopped" ? "cancelled" : standing} />,
    title,
    board: withBoard ? board : undefined,
  };
}
