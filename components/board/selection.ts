import { useCallback, useMemo, useState } from "react";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { CardView } from "@/lib/contract/views";

export interface Selection {
  ids: ReadonlySet<string>;
  /** Only those that are shown: an action never reaches a card that a search or a filter hides. */
  cards: CardView[];
  /** Whether a plain click or a tap selects a card, and does not open it. */
  picking: boolean;
  /** Whether a card that is shown is left out. */
  partial: boolean;
  pick(): void;
  toggle(id: string): void;
  takeAll(): void;
  clear(): void;
}

export function useSelection(shown: CardView[]): Selection {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const [picking, setPicking] = useState(false);
  const toggle = useCallback(
    (id: string) =>
      setIds((before) => new Set(before.has(id) ? [...before].filter((each) => each !== id) : [...before, id])),
    [],
  );
  const cards = useMemo(() => shown.filter(({ id }) => ids.has(id)), [shown, ids]);
  const takeAll = () => setIds(new Set(shown.map(({ id }) => id)));
  function clear() {
    setIds(new Set());
    setPicking(false);
  }
  useShortcut("a", takeAll);
  return {
    ids,
    cards,
    picking,
    partial: cards.length < shown.length,
    pick: () => setPicking(true),
    toggle,
    takeAll,
    clear,
  };
}
