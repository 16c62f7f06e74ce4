import { useVirtualizer } from "@tanstack/react-virtual";
import { use, useCallback, useEffect, useEffectEvent, useRef } from "react";
import type { CardView } from "@/lib/contract/views";
import { AttentionContext } from "./attention";
import { CardTile } from "./card-tile";

const TYPICAL_HEIGHT = 116;

/** Only the cards in sight exist in the page. */
export function CardList({ label, cards }: { label: string; cards: CardView[] }) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: cards.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => cards[index]?.id ?? index, [cards]),
    estimateSize: () => TYPICAL_HEIGHT,
    overscan: 4,
    useFlushSync: false,
  });

  const { cursorId } = use(AttentionContext);
  const scrollTo = useEffectEvent((id: string) => {
    const index = cards.findIndex((card) => card.id === id);
    // A card that exists is brought into view by taking the focus.
    if (index >= 0 && !list.getVirtualIndexes().includes(index)) list.scrollToIndex(index);
  });
  useEffect(() => {
    if (cursorId) scrollTo(cursorId);
  }, [cursorId]);

  return (
    <div ref={scroller} className="overflow-y-auto overflow-x-hidden pb-1">
      <ul aria-label={label} className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start }) => {
          const card = cards[index];
          return (
            card && (
              <li
                key={key}
                ref={list.measureElement}
                data-index={index}
                aria-posinset={index + 1}
                aria-setsize={cards.length}
                className="absolute inset-x-0"
                style={{ top: start }}
              >
                <CardTile card={card} />
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
