import { useSortable } from "@dnd-kit/sortable";
import clsx from "clsx";
import { Clock, CornerDownRight, Eye, GripVertical } from "lucide-react";
import prettyMs from "pretty-ms";
import type { ReactNode } from "react";
import { openCard } from "@/components/navigation/params";
import { shownStatus } from "@/components/status/looks";
import { ProfileChip } from "@/components/status/profile-chip";
import { StatusIcon } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { Chip } from "@/components/ui/chip";
import { list } from "@/lib/board/words";
import type { CardView } from "@/lib/contract/views";
import { isEditable, isMovable } from "./moves";

interface PlanCardProps {
  card: CardView;
  /** Its place in a sequence. */
  turn?: number;
  onEdit?: (id: string) => void;
}

/** A click edits a card that can still change, and opens any other. */
export function PlanCard({ card, turn, onEdit }: PlanCardProps) {
  const movable = onEdit !== undefined && isMovable(card);
  const { setNodeRef, setActivatorNodeRef, attributes, listeners, transform, transition, isDragging } = useSortable({
    id: card.id,
    disabled: { draggable: !movable },
  });
  const editable = onEdit && isEditable(card);
  const { onKeyDown: _, ...byPointer } = listeners ?? {};

  return (
    <div
      ref={setNodeRef}
      style={{ transform: transform ? `translateY(${transform.y}px)` : undefined, transition }}
      className={clsx("relative touch-manipulation pb-1.5", isDragging && "opacity-35")}
    >
      <button
        type="button"
        className="block w-full select-none rounded-lg text-left"
        {...byPointer}
        onClick={() => (editable ? onEdit(card.id) : openCard(card.id))}
      >
        <PlanCardFace card={card} className="hover:border-line-strong">
          {turn && <span className="font-medium text-soft">{turn}.</span>}
        </PlanCardFace>
      </button>
      {movable && (
        <button
          ref={setActivatorNodeRef}
          type="button"
          aria-label={`Move ${card.title}`}
          className="absolute top-1 right-1 grid size-6 cursor-grab place-items-center rounded text-faint hover:text-ink"
          {...attributes}
          {...listeners}
        >
          <GripVertical />
        </button>
      )}
    </div>
  );
}

export function PlanCardFace({
  card,
  className,
  children,
}: {
  card: CardView;
  className?: string;
  children?: ReactNode;
}) {
  const { key, title, profile, run, estimate, review, after } = card;
  return (
    <span className={clsx("block space-y-1 rounded-lg border bg-raised px-2.5 py-2 shadow-card", className)}>
      <span className="flex items-center gap-1.5 pr-5 text-faint text-xs">
        <StatusIcon status={shownStatus(card)} />
        {children}
        <span className="truncate font-mono">{key}</span>
        <TrustMark card={card} className="-mr-5 ml-auto" />
      </span>
      <span className="wrap-anywhere line-clamp-2 font-medium">{title}</span>
      <span className="flex flex-wrap gap-1 pt-0.5">
        {profile === null && run === null && !Array.isArray(card.bestOf) ? (
          <Chip className="border-amber/60 border-dashed text-amber!">Choose who does it</Chip>
        ) : (
          <ProfileChip card={card} />
        )}
        {estimate !== null && <Chip icon={Clock}>{prettyMs(estimate * 1000, { unitCount: 2 })}</Chip>}
        {review && <Chip icon={Eye}>{review === true ? "You review" : review}</Chip>}
        {after.length > 0 && <Chip icon={CornerDownRight}>after {list(after, 2)}</Chip>}
      </span>
    </span>
  );
}
