import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, use, useCallback, useEffect, useEffectEvent, useRef } from "react";
import { VirtualRow } from "@/components/ui/virtual-row";
import { AttentionContext } from "./attention";
import { CardTile } from "./card-tile";
import { ChildGroupHeading } from "./child-group-heading";
import { FullCards } from "./density";
import type { Row } from "./rows";
import { WaitHeading } from "./wait-heading";

const TYPICAL_HEIGHTS = { compact: 51, full: 116 };
const INDENT = 11;
/** A column has no room to step in any further. */
const DEEPEST = 3;

/** Only the cards in sight exist in the page. Its children stand above them. */
export function CardList({ label, rows, children }: { label: string; rows: Row[]; children?: ReactNode }) {
  const scroller = useRef<HTMLDivElement>(null);
  const full = use(FullCards);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.id ?? index, [rows]),
    estimateSize: () => TYPICAL_HEIGHTS[full ? "full" : "compact"],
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
    <div ref={scroller} className="@container overflow-y-auto overflow-x-hidden pb-1">
      {children}
      <ul aria-label={label} className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map((item) => {
          const row = rows[item.index];
          if (!row) return null;
          const depth = Math.min(row.depth, DEEPEST);
          return (
            <VirtualRow key={item.key} list={list} item={item} indent={depth && depth * INDENT + 2}>
              <Rails depth={depth} />
              {row.card && <CardTile card={row.card} explained={row.explained} />}
              {row.childGroup && <ChildGroupHeading childGroup={row.childGroup} />}
              {row.waitGroup && <WaitHeading waitGroup={row.waitGroup} />}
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
