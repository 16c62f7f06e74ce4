import { useDraggable } from "@dnd-kit/core";
import clsx from "clsx";
import { memo, use, useEffect } from "react";
import { useMay } from "@/components/data/me";
import { openCard } from "@/components/navigation/params";
import type { CardView } from "@/lib/contract/views";
import { AttentionContext } from "./attention";
import { CardFace } from "./card-face";
import { remedyFor } from "./card-remedy";
import { useIsFull } from "./density";
import { mayCarry } from "./drag/drops";
import { PlaceTarget } from "./drag/targets";

/** A card that can be opened, pointed at and dragged. */
export const CardTile = memo(function CardTile({ card, explained }: { card: CardView; explained?: boolean }) {
  const { openId, cursorId, selectedIds, picking, relations, toggleSelected, setCursor, setHovered } =
    use(AttentionContext);
  const [may, full] = [useMay(), useIsFull(card)];
  const { node, setNodeRef, attributes, listeners, isDragging, active } = useDraggable({ id: card.id });

  const hasCursor = cursorId === card.id;
  useEffect(() => {
    if (hasCursor) node.current?.focus();
  }, [hasCursor, node]);

  // A card that moves out from under the pointer is never told that the pointer left.
  useEffect(() => () => setHovered((id) => (id === card.id ? null : id)), [card.id, setHovered]);

  // A button cannot hold buttons, so these lie over a space that the face leaves for them.
  const remedy = remedyFor(card, may);
  return (
    <PlaceTarget card={card}>
      <div className="relative">
        <button
          ref={setNodeRef}
          type="button"
          data-card
          {...(mayCarry(card, may) && { ...attributes, ...listeners })}
          aria-current={openId === card.id}
          className={clsx(
            "block w-full touch-manipulation select-none rounded-lg text-left",
            isDragging && "opacity-35",
          )}
          onClick={({ shiftKey, metaKey, ctrlKey }) =>
            (picking || shiftKey || metaKey || ctrlKey ? toggleSelected : openCard)(card.id)
          }
          onFocus={(event) => event.target.matches(":focus-visible") && setCursor(card.id)}
          onPointerEnter={(event) => event.pointerType === "mouse" && setHovered(card.id)}
          onPointerLeave={() => setHovered(null)}
        >
          <CardFace
            card={card}
            open={openId === card.id}
            selected={selectedIds.has(card.id)}
            selectable={picking}
            relation={active || picking ? undefined : relations.get(card.id)}
            explained={explained}
            footroom={remedy !== null}
          />
        </button>
        {remedy && (
          <div
            className={clsx(
              "absolute flex gap-1.5",
              full
                ? "inset-x-2.5 bottom-2.5 *:min-w-0 *:flex-1 *:px-0"
                : "right-1 bottom-1 *:h-6! *:px-2! *:text-xs! *:shadow-none pointer-coarse:*:h-9!",
              isDragging && "invisible",
            )}
          >
            {remedy}
          </div>
        )}
      </div>
    </PlaceTarget>
  );
});
