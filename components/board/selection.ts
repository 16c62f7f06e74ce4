import { useCallback, useMemo, useState } from "react";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { CardView } from "@/lib/contract/views";

export type Selection = ReturnType<typeof useSelection>;

export function useSelection(shown: CardView[]) {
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
    /** Only those that are shown: an action never reaches a card that a search or a filter hides. */
    cards,
    /** Whether a plain click or a tap selects a card, and does not open it. */
    picking,
    /** Whether a card that is shown is left out. */
    partial: cards.length < shown.length,
    pick: () => setPicking(true),
    toggle,
    takeAll,
    clear,
  };
}
