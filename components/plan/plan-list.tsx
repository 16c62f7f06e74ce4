import { useDndContext } from "@dnd-kit/core";
import { SortableContext, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useEffect, useEffectEvent, useRef } from "react";
import { VirtualRow } from "@/components/ui/virtual-row";
import type { CardView, PhaseView } from "@/lib/contract/views";
import { PlanCard } from "./plan-card";

const TYPICAL_HEIGHT = 90;

interface PlanListProps {
  phase: PhaseView;
  cards: CardView[];
  /** Whether a new last card is brought into view. */
  following: boolean;
  onEdit?: (id: string) => void;
}

/** Only the cards in sight exist in the page, and the one being carried, which holds the focus. */
export function PlanList({ phase, cards, following, onEdit }: PlanListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const { active } = useDndContext();
  const carried = active ? cards.findIndex(({ id }) => id === active.id) : -1;
  const list = useVirtualizer({
    count: cards.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => cards[index]?.id ?? index, [cards]),
    rangeExtractor: useCallback((range: Range) => including(carried, defaultRangeExtractor(range)), [carried]),
    estimateSize: () => TYPICAL_HEIGHT,
    overscan: 4,
    useFlushSync: false,
  });

  const follow = useEffectEvent((index: number) => following && list.scrollToIndex(index));
  useEffect(() => void follow(cards.length - 1), [cards.length]);

  return (
    <SortableContext id={phase.id} items={cards} strategy={verticalListSortingStrategy}>
      <div ref={scroller} className="min-h-0 overflow-y-auto px-2 max-md:max-h-[55dvh]">
        <ol className="relative" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map((item) => {
            const card = cards[item.index];
            if (!card) return null;
            return (
              <VirtualRow key={item.key} list={list} item={item}>
                <PlanCard card={card} turn={phase.mode === "sequential" ? item.index + 1 : undefined} onEdit={onEdit} />
              </VirtualRow>
            );
          })}
        </ol>
      </div>
    </SortableContext>
  );
}

function including(index: number, indexes: number[]): number[] {
  return index < 0 || indexes.includes(index) ? indexes : [...indexes, index].sort((a, b) => a - b);
}
