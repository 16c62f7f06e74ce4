import { type Announcements, DndContext, type DragEndEvent, DragOverlay, useDndContext } from "@dnd-kit/core";
import clsx from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import { toast } from "sonner";
import { usePerform } from "@/components/actions/perform";
import { useMay } from "@/components/data/me";
import type { CardView } from "@/lib/contract/views";
import { CardFace } from "../card-face";
import type { Work } from "../columns";
import { findTarget, useDragSensors } from "./aim";
import { type Drop, dropOn } from "./drops";
import { CancelTarget, DragContext } from "./targets";

const INSTRUCTIONS = {
  draggable: "Enter opens the card. Space picks it up, the arrow keys move it, Space drops it and Escape puts it back.",
};

interface DragAreaProps {
  work: Work;
  onStart: () => void;
  onEnd: () => void;
  children: ReactNode;
}

/** A drag is a verb: nothing is moved here, only asked for. */
export function DragArea({ work, onStart, onEnd, children }: DragAreaProps) {
  const [perform, may] = [usePerform(), useMay()];
  const [card, setCard] = useState<CardView>();
  const drag = useMemo(
    () => (card ? { card, dropOn: (target: string) => dropOn(target, card, work, may) } : null),
    [card, work, may],
  );

  function release() {
    setCard(undefined);
    onEnd();
  }

  function letGo({ over }: DragEndEvent) {
    const drop = card && dropOn(over?.id, card, work, may);
    if (drop?.kind === "action") perform(drop.action);
    if (drop?.kind === "refused") toast(drop.reason);
    release();
  }

  const announcements: Announcements = {
    onDragStart: () => "Picked up.",
    onDragOver: ({ over }) => card && (describe(dropOn(over?.id, card, work, may)) ?? "In its own place."),
    onDragEnd: () => "Dropped.",
    onDragCancel: () => "Put back.",
  };

  return (
    <DndContext
      sensors={useDragSensors()}
      collisionDetection={findTarget}
      accessibility={{ announcements, screenReaderInstructions: INSTRUCTIONS, restoreFocus: false }}
      onDragStart={({ active }) => {
        setCard(work.cards.find(({ id }) => id === active.id));
        onStart();
      }}
      onDragEnd={letGo}
      onDragCancel={release}
    >
      <DragContext value={drag}>
        {children}
        {card && may("cancelCard") && <CancelTarget />}
      </DragContext>
      <DragOverlay dropAnimation={null} transition="none" zIndex={35}>
        {card && <HeldCard card={card} work={work} />}
      </DragOverlay>
    </DndContext>
  );
}

function HeldCard({ card, work }: { card: CardView; work: Work }) {
  const drop = dropOn(useDndContext().over?.id, card, work, useMay());
  return (
    <div className="relative cursor-grabbing rounded-lg shadow-float">
      <CardFace card={card} />
      {drop.kind !== "nothing" && (
        <p
          role="tooltip"
          className={clsx(
            "absolute bottom-full mb-1 w-max max-w-64 rounded-md px-2 py-1 font-medium text-sm",
            drop.kind === "action" ? "bg-accent-solid text-white" : "bg-ink text-page",
          )}
        >
          {describe(drop)}
        </p>
      )}
    </div>
  );
}

function describe(drop: Drop): string | undefined {
  if (drop.kind === "action") return drop.action.label;
  return drop.kind === "refused" ? drop.reason : undefined;
}
