import { useDroppable } from "@dnd-kit/core";
import clsx from "clsx";
import { Ban } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import type { CardView } from "@/lib/contract/views";
import type { Column } from "../columns";
import { CANCEL_ZONE, type Drop } from "./drops";

interface Drag {
  card: CardView;
  dropOn: (target: string) => Drop;
}

/** Null while no card is held. */
export const DragContext = createContext<Drag | null>(null);

/** A column's background. During a drag it says what it would do with the card, or why it cannot take it. */
export function ColumnTarget({ column }: { column: Column }) {
  const { setNodeRef, isOver } = useDroppable({ id: column });
  const drop = use(DragContext)?.dropOn(column);
  return (
    <div ref={setNodeRef} className="@container relative rounded-xl bg-well">
      {drop && drop.kind !== "nothing" && (
        <div
          className={clsx(
            "absolute inset-x-0 top-8 bottom-0 z-10 animate-appear rounded-xl border px-3 pt-4 @max-[7rem]:px-0 text-center text-sm",
            drop.kind === "action"
              ? "border-accent border-dashed bg-page/95 text-accent"
              : "border-transparent bg-well/95 text-soft",
            isOver && drop.kind === "action" && "border-solid ring-2 ring-accent/30",
          )}
        >
          {drop.kind === "action" ? (
            <p className="flex items-center justify-center gap-1.5 font-medium text-base">
              <drop.action.icon /> <span className="@max-[7rem]:sr-only">{drop.action.label}</span>
            </p>
          ) : (
            <p className="flex flex-col items-center gap-1.5 text-balance">
              <Ban className={clsx(isOver && "text-red")} /> <span className="@max-[7rem]:sr-only">{drop.reason}</span>
            </p>
          )}
        </div>
      )}
    </div>
  );
}

/** A card's place in the queue, which another queued card may take. */
export function PlaceTarget({ card, children }: { card: CardView; children: ReactNode }) {
  const drag = use(DragContext);
  const disabled = card.status !== "queued" || drag?.card.status !== "queued";
  const { setNodeRef, isOver } = useDroppable({ id: card.id, disabled });
  const drop = isOver ? drag?.dropOn(card.id) : undefined;
  return (
    <div ref={setNodeRef} className="relative px-1.5 py-0.5">
      {children}
      {drop?.kind === "action" && (
        <div
          className={clsx(
            "absolute inset-x-1.5 h-0.5 rounded-full bg-accent",
            drop.edge === "above" ? "top-0" : "bottom-0",
          )}
        />
      )}
    </div>
  );
}

export function CancelTarget() {
  const { setNodeRef, isOver } = useDroppable({ id: CANCEL_ZONE });
  const drop = use(DragContext)?.dropOn(CANCEL_ZONE);
  return (
    <div
      ref={setNodeRef}
      className={clsx(
        "max-md:fixed absolute bottom-7 left-1/2 z-20 flex h-14 w-72 -translate-x-1/2 animate-appear items-center justify-center gap-2 rounded-xl border bg-raised font-medium shadow-float",
        drop?.kind === "action" ? "border-red text-red" : "text-faint",
        isOver ? "ring-4 ring-current/20" : "border-dashed",
      )}
    >
      <Ban />
      {drop?.kind === "refused" ? drop.reason : "Drop here to cancel"}
    </div>
  );
}
