import {
  type Announcements,
  type CollisionDetection,
  closestCorners,
  DndContext,
  type DragEndEvent,
  DragOverlay,
  KeyboardSensor,
  MouseSensor,
  pointerWithin,
  TouchSensor,
  type UniqueIdentifier,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import { sortableKeyboardCoordinates } from "@dnd-kit/sortable";
import { useMemo, useState } from "react";
import { useEdit } from "@/components/data/editing";
import { useMay } from "@/components/data/me";
import type { PhaseView, SwarmResult } from "@/lib/contract/views";
import { CardDialog } from "./card-dialog";
import { type Move, moveFor, withMove } from "./moves";
import { PhaseColumn } from "./phase-column";
import { PlanCardFace } from "./plan-card";

const INSTRUCTIONS = {
  draggable: "Space picks the card up, the arrow keys move it, Space drops it and Escape puts it back.",
};

/**
 * What is under the pointer, since a list scrolls only while one of its own cards is aimed at. A column's foot comes
 * first, because cards that are scrolled out of sight lie behind it.
 */
const pointedOrClosest: CollisionDetection = (drag) => {
  const under = pointerWithin(drag);
  const foot = under.find(({ data }) => !data?.droppableContainer.data.current?.sortable);
  if (foot) return [foot];
  return under.length > 0 ? under : closestCorners(drag);
};

/** The phases as columns, to be shaped by typing and dragging. */
export function PlanView({ swarm, phase: only }: { swarm: SwarmResult; phase?: PhaseView }) {
  const edit = useEdit(swarm.id);
  const mayEdit = useMay()("editCard");
  // The columns hold still during a drag, and show moves before the server has taken them.
  const [held, hold] = useState<{ id: string; swarm: SwarmResult }>();
  const [pending, setPending] = useState<Move[]>([]);
  const [editedId, setEditedId] = useState<string>();
  const { phases, cards: all } = held?.swarm ?? swarm;
  const cards = useMemo(
    () =>
      pending.reduce(
        withMove,
        all.filter(({ parentId }) => parentId === null),
      ),
    [all, pending],
  );
  const columns = useMemo(() => phases.map(({ name }) => cards.filter(({ phase }) => phase === name)), [phases, cards]);
  const carried = cards.find(({ id }) => id === held?.id);
  const sensors = useSensors(
    useSensor(MouseSensor, { activationConstraint: { distance: 4 } }),
    useSensor(TouchSensor, { activationConstraint: { delay: 250, tolerance: 6 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  );

  const nameOf = (id: UniqueIdentifier) =>
    cards.find((card) => card.id === id)?.title ?? `the end of ${phases.find((phase) => phase.id === id)?.name}`;
  const announcements: Announcements = {
    onDragStart: () => "Picked up.",
    onDragOver: ({ over }) => (over ? `Over ${nameOf(over.id)}.` : undefined),
    onDragEnd: () => "Dropped.",
    onDragCancel: () => "Put back.",
  };

  function drop({ active, over }: DragEndEvent) {
    const move = over && moveFor(String(active.id), String(over.id), cards, phases);
    hold(undefined);
    if (!move) return;
    setPending((moves) => [...moves, move]);
    const forget = () => setPending((moves) => moves.filter((each) => each !== move));
    edit.mutateAsync((api) => api.moveCard({ ...move, brief: true })).then(forget, forget);
  }

  return (
    <DndContext
      sensors={sensors}
      collisionDetection={pointedOrClosest}
      accessibility={{ announcements, screenReaderInstructions: INSTRUCTIONS }}
      onDragStart={({ active }) => hold({ id: String(active.id), swarm })}
      onDragEnd={drop}
      onDragCancel={() => hold(undefined)}
    >
      <div className="flex min-h-0 flex-1 items-start gap-3 overflow-auto p-3 max-md:flex-col max-md:items-stretch md:p-4">
        {phases.map(
          (phase, position) =>
            (!only || only.id === phase.id) && (
              <PhaseColumn
                key={phase.id}
                swarm={swarm}
                phase={phase}
                position={position}
                cards={columns[position] ?? []}
                onEdit={mayEdit ? setEditedId : undefined}
              />
            ),
        )}
      </div>
      <DragOverlay dropAnimation={null} zIndex={35}>
        {carried && <PlanCardFace card={carried} className="cursor-grabbing shadow-float" />}
      </DragOverlay>
      {editedId && <CardDialog id={editedId} onClose={() => setEditedId(undefined)} />}
    </DndContext>
  );
}
