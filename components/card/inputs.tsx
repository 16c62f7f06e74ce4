import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { useBriefing } from "@/components/data/briefing";
import { useSwarm } from "@/components/data/swarms";
import { cardCalled } from "@/components/delegation/family";
import { openCard } from "@/components/navigation/params";
import { StatusIcon } from "@/components/status/status";
import { Button } from "@/components/ui/button";
import { Row, Rows } from "@/components/ui/data-tree";
import { openingSentence, printable } from "@/components/ui/text";
import type { Briefing, Child, Input } from "@/lib/board/briefing";
import type { CardView } from "@/lib/contract/views";
import { HandoffView } from "./handoff-view";
import { LIST_ROW, Section, ShortList } from "./section";

/** Exactly what a run was given, and from whom. */
export function Inputs({ runId, card, note }: { runId: string; card: CardView; note?: string }) {
  const { data: briefing, error } = useBriefing(runId);
  const cards = useSwarm(card.swarmId).data?.cards ?? [];
  return (
    <Section title="Inputs" note={note}>
      {error && <p className="text-faint">{error.message}</p>}
      {briefing?.inputs.length === 0 && !briefing.children?.length && (
        <p className="text-faint">Nothing from other cards.</p>
      )}
      {briefing && (
        <ShortList items={briefing.inputs} keyOf={(input) => input.from}>
          {(input) => <InputRow from={input.from} result={input} cardId={cardCalled(input.from, card, cards)?.id} />}
        </ShortList>
      )}
      {!!briefing?.children?.length && (
        <>
          <p className="pt-1 text-faint text-sm">The children that it already had</p>
          <ShortList items={briefing.children} keyOf={(child) => child.id}>
            {(child) => <InputRow from={child.key} result={child} cardId={child.id} />}
          </ShortList>
        </>
      )}
      {briefing && <AlsoTold briefing={briefing} />}
    </Section>
  );
}

function InputRow({ from, result, cardId }: { from: string; result: Input | Child; cardId: string | undefined }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="group" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className={LIST_ROW}>
        <StatusIcon status={result.status} />
        <span className="max-w-1/2 shrink-0 truncate font-mono">{from}</span>
        <span className="truncate text-soft group-open:hidden">{openingSentence(result.summary)}</span>
        <ChevronRight className="ml-auto text-faint group-open:rotate-90" />
      </summary>
      {open && (
        <div className="space-y-2 px-2.5 pt-1 pb-2.5">
          <HandoffView handoff={result} cardId={cardId} />
          {cardId && <Button onClick={() => openCard(cardId)}>Open this card</Button>}
        </div>
      )}
    </details>
  );
}

function AlsoTold({ briefing: { goal, parameters, variables, attempts, feedback } }: { briefing: Briefing }) {
  const told = {
    Goal: goal,
    "Plan inputs": Object.entries(parameters ?? variables ?? {})
      .filter(([name]) => name !== "MUSTER_ITEM")
      .map(([name, value]) => `${name}: ${value}`)
      .join("\n"),
    "Earlier errors": attempts.map(({ error }) => error).join("\n\n"),
    Feedback: feedback.join("\n\n"),
  };
  return (
    <Rows>
      {Object.entries(told).map(
        ([label, text]) =>
          text && (
            <Row key={label} label={label}>
              <span className="whitespace-pre-wrap text-soft">{printable(text).trim()}</span>
            </Row>
          ),
      )}
    </Rows>
  );
}
