import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { useBriefing } from "@/components/data/briefing";
import { useSwarm } from "@/components/data/swarms";
import { openCard } from "@/components/navigation/params";
import { StatusIcon } from "@/components/status/status";
import { Button } from "@/components/ui/button";
import { Row, Rows } from "@/components/ui/data-tree";
import { openingSentence, printable } from "@/components/ui/text";
import type { Briefing, Input } from "@/lib/board/briefing";
import { HandoffView } from "./handoff-view";
import { LIST_ROW, Section, ShortList } from "./section";

/** Exactly what a run was given, and from whom. */
export function Inputs({ runId, swarmId, note }: { runId: string; swarmId: string; note?: string }) {
  const { data: briefing, error } = useBriefing(runId);
  const cards = useSwarm(swarmId).data?.cards;
  return (
    <Section title="Inputs" note={note}>
      {error && <p className="text-faint">{error.message}</p>}
      {briefing?.inputs.length === 0 && <p className="text-faint">Nothing from other cards.</p>}
      {briefing && (
        <ShortList items={briefing.inputs} keyOf={(input) => input.from}>
          {(input) => <InputRow input={input} cardId={cards?.find(({ key }) => key === input.from)?.id} />}
        </ShortList>
      )}
      {briefing && <AlsoTold briefing={briefing} />}
    </Section>
  );
}

function InputRow({ input, cardId }: { input: Input; cardId: string | undefined }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="group" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className={LIST_ROW}>
        <StatusIcon status={input.status} />
        <span className="max-w-1/2 shrink-0 truncate font-mono">{input.from}</span>
        <span className="truncate text-soft group-open:hidden">{openingSentence(input.summary)}</span>
        <ChevronRight className="ml-auto text-faint group-open:rotate-90" />
      </summary>
      {open && (
        <div className="space-y-2 px-2.5 pt-1 pb-2.5">
          <HandoffView handoff={input} />
          {cardId && <Button onClick={() => openCard(cardId)}>Open this card</Button>}
        </div>
      )}
    </details>
  );
}

function AlsoTold({ briefing: { goal, attempts, feedback } }: { briefing: Briefing }) {
  const told = {
    Goal: goal,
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
