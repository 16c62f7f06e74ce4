import { useDndContext, useDroppable } from "@dnd-kit/core";
import clsx from "clsx";
import { useState } from "react";
import type { CardView } from "@/lib/contract/views";
import { AddCards } from "./add-cards";
import type { PhasePlace } from "./phase-form";
import { PhaseHead } from "./phase-head";
import { PlanList } from "./plan-list";

interface PhaseColumnProps extends PhasePlace {
  cards: CardView[];
  /** Absent for someone who may only look. */
  onEdit?: (id: string) => void;
}

export function PhaseColumn({ swarm, phase, position, cards, onEdit }: PhaseColumnProps) {
  const [typing, setTyping] = useState(false);
  const { setNodeRef } = useDroppable({ id: phase.id });
  const { over } = useDndContext();
  const aimedAt = over?.id === phase.id || over?.data.current?.sortable?.containerId === phase.id;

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
      <PlanList phase={phase} cards={cards} following={typing} onEdit={onEdit} />
      <div ref={setNodeRef} className="px-2 pt-1.5 pb-2">
        {onEdit && <AddCards swarm={swarm} phase={phase} cards={cards} onTyping={setTyping} />}
      </div>
    </section>
  );
}
