import { SearchX } from "lucide-react";
import { useMemo, useState } from "react";
import { createPortal } from "react-dom";
import { useConcerns } from "@/components/data/live-runs";
import { FamiliesContext, familiesOf } from "@/components/delegation/family";
import { ConcernsContext } from "@/components/live/concerns";
import { useParam } from "@/components/navigation/params";
import { EmptyState } from "@/components/ui/empty-state";
import { matcher } from "@/components/ui/text";
import { AttentionContext, useAttention } from "./attention";
import type { Work } from "./columns";
import { FullCards, useFullCards } from "./density";
import { DragArea } from "./drag/drag-area";
import { filtersFor } from "./filters";
import { ToggleFold, useFolds } from "./folds";
import { Grid } from "./grid";
import { intoLanes, useFoldedLanes } from "./lanes";
import { useSelection } from "./selection";
import { SelectionBar } from "./selection-bar";
import { Toolbar } from "./toolbar";

/** Its toolbar goes into `toolSlot`, if it is given one. */
export function Board({ work: liveWork, toolSlot }: { work: Work; toolSlot?: HTMLElement | null }) {
  // The board holds still during a drag, so that neither the card nor its target moves away.
  const [heldWork, hold] = useState<Work>();
  const work = heldWork ?? liveWork;

  const [search, setSearch] = useState("");
  const [phaseId, lanesBy, only] = [useParam("phase"), useParam("lanes"), useParam("only")];
  const phase = work.phases.find(({ id }) => id === phaseId)?.name;
  const filters = useMemo(() => filtersFor(work.cards), [work.cards]);
  const filter = filters.find(({ value }) => value === only);
  const narrowed = search !== "" || filter !== undefined;
  const shown = useMemo(() => {
    const matches = matcher(search);
    return work.cards
      .filter((card) => (phase === undefined || card.phase === phase) && (!filter || filter.keeps(card)))
      .filter((card) => matches(card.key, card.title, card.profile, card.status));
  }, [work.cards, search, phase, filter]);
  const families = useMemo(() => familiesOf(work.cards), [work.cards]);
  const { isFolded, toggle } = useFolds(work.cards, narrowed);
  const allLanes = useMemo(
    () => intoLanes({ ...work, cards: shown }, lanesBy, families, isFolded),
    [work, shown, lanesBy, families, isFolded],
  );
  const { lanes, toggleLane } = useFoldedLanes(allLanes, narrowed);
  const selection = useSelection(shown);
  const attention = useAttention(work, lanes, selection);
  const [full, toggleFull] = useFullCards();
  const concerns = useConcerns(
    work.id,
    work.cards.some(({ status }) => status === "running"),
  );

  const toolbar = (
    <Toolbar
      {...{ search, filters, filter, selection, full }}
      onSearch={setSearch}
      onToggleFull={toggleFull}
      hasPhases={work.phases.length > 0}
    />
  );
  return (
    <AttentionContext value={attention}>
      {toolSlot === undefined ? (
        <div className="flex px-1.5 pt-1.5 md:px-2.5">{toolbar}</div>
      ) : (
        toolSlot && createPortal(toolbar, toolSlot)
      )}
      <FamiliesContext value={families}>
        {narrowed && shown.length === 0 ? (
          <EmptyState
            icon={SearchX}
            title="No card matches"
            text={
              search ? "Search looks at keys, titles, profiles and statuses." : "Choose another filter to see more."
            }
          />
        ) : (
          <FullCards value={full}>
            <ConcernsContext value={concerns}>
              <DragArea work={work} onStart={() => hold(liveWork)} onEnd={() => hold(undefined)}>
                <ToggleFold value={toggle}>
                  <Grid work={work} lanes={lanes} onToggle={toggleLane} />
                </ToggleFold>
              </DragArea>
            </ConcernsContext>
          </FullCards>
        )}
        <SelectionBar selection={selection} />
      </FamiliesContext>
    </AttentionContext>
  );
}
