import { useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useEffect, useEffectEvent, useRef } from "react";
import { useParam } from "@/components/navigation/params";
import { useShortcut } from "@/components/ui/use-shortcut";
import { VirtualRow } from "@/components/ui/virtual-row";
import type { Flow } from "@/lib/contract/flow";
import { Entry } from "./entry";
import type { Jump } from "./party-list";
import { PhaseHeading } from "./phase-heading";
import type { Row } from "./rows";

const TYPICAL_HEIGHT = 90;

/** The row that was gone to. Each going is a new object, so that a second one to the same row moves the list too. */
export interface Cursor {
  id: string;
}

interface EntriesProps {
  rows: Row[];
  /** A new search starts at the top. */
  search: string;
  flow: Flow;
  jump: Jump;
  cursor: Cursor | undefined;
  onCursor: (cursor: Cursor) => void;
}

/** Only the entries in sight exist in the page, and only their handoffs are fetched. */
export function Entries({ rows, search, flow, jump, cursor, onCursor }: EntriesProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const [openId, phaseId] = [useParam("card"), useParam("phase")];
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.id ?? index, [rows]),
    estimateSize: () => TYPICAL_HEIGHT,
    overscan: 3,
    useFlushSync: false,
  });

  useEffect(() => void scroller.current?.scrollTo({ top: 0 }), [phaseId, search]);

  // A row may be let in by a filter only later, and is drawn only once the list has moved to it.
  const reached = useRef<{ shown?: Cursor; focused?: Cursor }>({ focused: cursor });
  const reach = useEffectEvent(() => {
    if (!cursor || reached.current.focused === cursor) return;
    const index = rows.findIndex(({ id }) => id === cursor.id);
    if (index < 0) return;
    if (reached.current.shown !== cursor) list.scrollToIndex(index, { align: rows[index]?.card ? "center" : "start" });
    const target = scroller.current?.querySelector<HTMLElement>(`[data-entry="${cursor.id}"]`);
    target?.focus({ preventScroll: true });
    reached.current = { shown: cursor, focused: target ? cursor : undefined };
  });
  useEffect(() => reach());

  function step(by: 1 | -1) {
    const at = rows.findIndex(({ id }) => id === cursor?.id);
    const from = list.getVirtualIndexes().includes(at) ? at + by : (list.range?.startIndex ?? 0);
    const next = rows[from]?.card ? rows[from] : rows[from + by];
    if (next) onCursor({ id: next.id });
  }
  useShortcut("j", () => step(1));
  useShortcut("k", () => step(-1));

  return (
    <div ref={scroller} className="@container absolute inset-0 overflow-y-auto overflow-x-hidden px-3 pb-6 md:px-4">
      <ol aria-label="Handoffs" className="relative mx-auto max-w-7xl" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map((item) => {
          const row = rows[item.index];
          if (!row) return null;
          return (
            <VirtualRow key={item.key} list={list} item={item}>
              {row.card ? (
                <Entry
                  {...{ card: row.card, depth: row.depth, flow, jump }}
                  marked={row.id === (openId ?? cursor?.id)}
                  resting={!list.isScrolling}
                />
              ) : (
                <PhaseHeading phase={row.phase} cards={flow.ofPhase(row.phase)} />
              )}
            </VirtualRow>
          );
        })}
      </ol>
    </div>
  );
}
