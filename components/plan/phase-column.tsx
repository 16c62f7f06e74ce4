import { useDndContext, useDroppable } from "@dnd-kit/core";
import { SortableContext, verticalListSortingStrategy } from "@dnd-kit/sortable";
import clsx from "clsx";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import type { CardView, PhaseView, SwarmResult } from "@/lib/contract/views";
import { AddCards } from "./add-cards";
import { PhaseHead } from "./phase-head";
import { PlanCard } from "./plan-card";

const PAGE = 100;

interface PhaseColumnProps {
  swarm: SwarmResult;
  phase: PhaseView;
  position: number;
  cards: CardView[];
  /** Absent for someone who may only look. */
  onEdit?: (id: string) => void;
}

export function PhaseColumn({ swarm, phase, position, cards, onEdit }: PhaseColumnProps) {
  const [most, setMost] = useState(PAGE);
  const { setNodeRef } = useDroppable({ id: phase.id });
  const { over } = useDndContext();
  const shown = cards.slice(0, most);
  const aimedAt = over?.id === phase.id || shown.some(({ id }) => id === over?.id);

  return (
    <section
      aria-label={phase.name}
      data-phase={phase.id}
      className={clsx(
        "flex shrink-0 flex-col rounded-xl border bg-well md:max-h-full md:w-72",
        aimedAt && "border-accent/70",
      )}
    >
      <PhaseHead swarm={swarm} phase={phase} position={position} size={cards.length} editable={onEdit !== undefined} />
      <SortableContext items={shown} strategy={verticalListSortingStrategy}>
        <ol className="min-h-0 space-y-1.5 overflow-y-auto px-2 pb-1.5 empty:hidden">
          {shown.map((card, index) => (
            <PlanCard
              key={card.id}
              card={card}
              turn={phase.mode === "sequential" ? index + 1 : undefined}
              onEdit={onEdit}
            />
          ))}
        </ol>
      </SortableContext>
      <div ref={setNodeRef} className="space-y-1.5 px-2 pb-2">
        {cards.length > most && (
          <Button variant="quiet" className="w-full" onClick={() => setMost(most + PAGE)}>
            Show more of {cards.length.toLocaleString("en")}
          </Button>
        )}
        {onEdit && <AddCards swarm={swarm} phase={phase} cards={cards} />}
      </div>
    </section>
  );
}
