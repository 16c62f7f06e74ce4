import { SearchX } from "lucide-react";
import { useMemo, useState } from "react";
import { FamiliesContext, familiesOf } from "@/components/delegation/family";
import { useParam } from "@/components/navigation/params";
import { EmptyState } from "@/components/ui/empty-state";
import { matcher } from "@/components/ui/text";
import { AttentionContext, useAttention } from "./attention";
import type { Work } from "./columns";
import { DragArea } from "./drag/drag-area";
import { ToggleFold, useFolds } from "./folds";
import { Grid } from "./grid";
import { intoLanes } from "./lanes";
import { Toolbar } from "./toolbar";

export function Board({ work: liveWork }: { work: Work }) {
  // The board holds still during a drag, so that neither the card nor its target moves away.
  const [heldWork, hold] = useState<Work>();
  const work = heldWork ?? liveWork;

  const [search, setSearch] = useState("");
  const [phaseId, lanesBy] = [useParam("phase"), useParam("lanes")];
  const phase = work.phases.find(({ id }) => id === phaseId)?.name;
  const families = useMemo(() => familiesOf(work.cards), [work.cards]);
  const { isFolded, toggle } = useFolds(work.cards, search !== "");
  const lanes = useMemo(() => {
    const matches = matcher(search);
    const inPhase = work.cards.filter((card) => phase === undefined || card.phase === phase);
    const cards = inPhase.filter((card) => matches(card.key, card.title, card.profile, card.status));
    return intoLanes({ ...work, cards }, lanesBy, families, isFolded);
  }, [work, search, phase, lanesBy, families, isFolded]);
  const attention = useAttention(work, lanes);

  return (
    <AttentionContext value={attention}>
      <Toolbar search={search} onSearch={setSearch} phase={phase} hasPhases={work.phases.length > 0} />
      {search && lanes.every((lane) => lane.size === 0) ? (
        <EmptyState
          icon={SearchX}
          title="No card matches"
          text="Search looks at keys, titles, profiles and statuses."
        />
      ) : (
        <FamiliesContext value={families}>
          <DragArea work={work} onStart={() => hold(liveWork)} onEnd={() => hold(undefined)}>
            <ToggleFold value={toggle}>
              <Grid lanes={lanes} />
            </ToggleFold>
          </DragArea>
        </FamiliesContext>
      )}
    </AttentionContext>
  );
}
