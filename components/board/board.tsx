import { SearchX } from "lucide-react";
import { useMemo, useState } from "react";
import { useParam } from "@/components/navigation/params";
import { EmptyState } from "@/components/ui/empty-state";
import { matcher } from "@/components/ui/text";
import { AttentionContext, useAttention } from "./attention";
import type { Work } from "./columns";
import { DragArea } from "./drag/drag-area";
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
  const lanes = useMemo(() => {
    const matches = matcher(search);
    const inPhase = work.cards.filter((card) => phase === undefined || card.phase === phase);
    const cards = inPhase.filter((card) => matches(card.key, card.title, card.profile, card.status));
    return intoLanes({ ...work, cards }, lanesBy);
  }, [work, search, phase, lanesBy]);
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
        <DragArea work={work} onStart={() => hold(liveWork)} onEnd={() => hold(undefined)}>
          <Grid lanes={lanes} />
        </DragArea>
      )}
    </AttentionContext>
  );
}
