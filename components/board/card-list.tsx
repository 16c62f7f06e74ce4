import { useVirtualizer } from "@tanstack/react-virtual";
import { use, useCallback, useEffect, useEffectEvent, useRef } from "react";
import { VirtualRow } from "@/components/ui/virtual-row";
import { AttentionContext } from "./attention";
import { CardTile } from "./card-tile";
import { ChildGroupHeading } from "./child-group-heading";
import type { Row } from "./rows";

const TYPICAL_HEIGHT = 116;
const INDENT = 11;
/** A column has no room to step in any further. */
const DEEPEST = 3;

/** Only the cards in sight exist in the page. */
export function CardList({ label, rows }: { label: string; rows: Row[] }) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.id ?? index, [rows]),
    estimateSize: () => TYPICAL_HEIGHT,
    overscan: 4,
    useFlushSync: false,
  });

  const { cursorId } = use(AttentionContext);
  const scrollTo = useEffectEvent((id: string) => {
    const index = rows.findIndex((row) => row.id === id);
    // A card that exists is brought into view by taking the focus.
    if (index >= 0 && !list.getVirtualIndexes().includes(index)) list.scrollToIndex(index);
  });
  useEffect(() => {
    if (cursorId) scrollTo(cursorId);
  }, [cursorId]);

  return (
    <div ref={scroller} className="overflow-y-auto overflow-x-hidden pb-1">
      <ul aria-label={label} className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map((item) => {
          const row = rows[item.index];
          if (!row) return null;
          const depth = Math.min(row.depth, DEEPEST);
          return (
            <VirtualRow key={item.key} list={list} item={item} indent={depth && depth * INDENT + 2}>
              <Rails depth={depth} />
              {row.card ? <CardTile card={row.card} /> : <ChildGroupHeading childGroup={row.childGroup} />}
            </VirtualRow>
          );
        })}
      </ul>
    </div>
  );
}

/** One line for each heading that a row stands under. Those of neighbouring rows join up. */
function Rails({ depth }: { depth: number }) {
  return Array.from({ length: depth }, (_, level) => (level + 1) * INDENT + 1).map((left) => (
    <span key={left} className="absolute inset-y-0 w-0.5 bg-line-strong" style={{ left }} />
  ));
}
