import { FileText } from "lucide-react";
import { useReport } from "@/components/data/reports";
import { doubtsAmong, FlaggedCard } from "@/components/flags/flagged-card";
import { Unloaded } from "@/components/navigation/page";
import { openCard } from "@/components/navigation/params";
import { NeedRow } from "@/components/needs/need-row";
import { awaitsAcceptance } from "@/components/status/flags";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { Advice as Finding } from "@/lib/board/forecast";
import { CONTEST_COLUMNS, contestCells } from "@/lib/contract/report-contests";
import { duration } from "@/lib/contract/report-words";
import type { CardView, PhaseView, SwarmResult } from "@/lib/contract/views";
import { Outcome } from "./outcome";
import { Part, Rows, Table } from "./part";
import { Remarks } from "./remarks";
import { Results } from "./results";
import { Spending } from "./spending";
import { Time } from "./time";

export function Report({ swarm, phase }: { swarm: SwarmResult; phase?: PhaseView }) {
  const { data: report, error } = useReport(swarm);
  if (!report) return <Unloaded what="the report" error={error} />;
  if (report.swarm.startedAt === null) {
    const text = "Once the swarm has started, this says what came of it and where its time and money went.";
    return <EmptyState icon={FileText} title="Nothing to report yet" text={text} />;
  }

  const cards = new Map(swarm.cards.map((card) => [card.id, card]));
  const isShown = (cardId: string | null) => !phase || cardId === null || cards.get(cardId)?.phase === phase.name;
  const needs = report.needs.filter(
    (need) => need.kind !== "flag" && isShown(need.cardId) && (!phase || (need.phaseId ?? phase.id) === phase.id),
  );
  const needed = new Set(needs.map(({ cardId }) => cardId));
  // A card that fans out repeats its members' flags, and a candidate's matter only if it wins.
  const uncounted = new Set(report.results.flatMap(({ cardId, counted }) => (counted ? [] : cardId)));
  const shownCards = swarm.cards.filter(({ id }) => isShown(id) && !uncounted.has(id));

  return (
    <article aria-label="Report" className="mx-auto w-full max-w-4xl space-y-7 px-3 py-5 md:px-6 md:py-7">
      <Outcome report={report} cards={swarm.cards} />
      {phase && (
        <p className="wrap-anywhere text-soft">
          Needs and results are those of {phase.name}. The figures are of the whole swarm.
        </p>
      )}
      <Flagged cards={shownCards} />
      {needs.length > 0 && (
        <Part title="Needs a person" amount={needs.length}>
          <Rows items={needs}>
            {(need) => <NeedRow key={`${need.kind} ${need.cardId ?? need.phaseId ?? need.title}`} need={need} />}
          </Rows>
        </Part>
      )}
      <Remarks kind="flaky" title="Flaky checks" note="They failed, and passed when run again." cards={shownCards} />
      <Remarks kind="stray" title="Stray files" note="They will be merged with the rest." cards={shownCards} />
      <Results results={report.results.filter(({ cardId }) => isShown(cardId) && !needed.has(cardId))} />
      {report.contests.length > 0 && (
        <Part title="Best of several" note="Costs are of all a profile’s candidates, won or lost.">
          <Table columns={CONTEST_COLUMNS} rows={report.contests.map(contestCells)} />
        </Part>
      )}
      {report.profiles.length > 0 && (
        <>
          <Time report={report} cards={cards} />
          <Spending report={report} />
        </>
      )}
      {report.advice.length > 0 && <Advice advice={report.advice} />}
      {report.caveats.length > 0 && (
        <Part title="What the figures leave out">
          <Rows items={report.caveats}>
            {(caveat) => (
              <li key={caveat} className="px-3 py-2 text-soft md:px-4">
                {caveat}
              </li>
            )}
          </Rows>
        </Part>
      )}
    </article>
  );
}

function Flagged({ cards }: { cards: CardView[] }) {
  const doubts = doubtsAmong(cards);
  if (doubts.length === 0) return null;
  return (
    <Part title="Flagged" amount={cards.filter(awaitsAcceptance).length} note="The merge waits until each is accepted.">
      <Rows items={doubts}>
        {(doubt) => (
          <FlaggedCard key={doubt.card.id} doubt={doubt}>
            <Button variant="quiet" onClick={() => openCard(doubt.card.id)}>
              Details
            </Button>
          </FlaggedCard>
        )}
      </Rows>
    </Part>
  );
}

function Advice({ advice }: { advice: Finding[] }) {
  return (
    <Part title="How to finish sooner">
      <Rows items={advice}>
        {({ id, text, assumes, savesSeconds }) => (
          <li key={id} className="wrap-anywhere px-3 py-2.5 md:px-4">
            <strong className="font-medium text-green">Save {duration(savesSeconds)}.</strong> {text}
            <p className="text-faint text-sm">This assumes {assumes}.</p>
          </li>
        )}
      </Rows>
    </Part>
  );
}
