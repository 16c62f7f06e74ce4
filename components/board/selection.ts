import { useCallback, useMemo, useState } from "react";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { CardView } from "@/lib/contract/views";

export interface Selection {
  ids: ReadonlySet<string>;
  /** Only those that are shown: an action never reaches a card that a search or a filter hides. */
  cards: CardView[];
  toggle(id: string): void;
  clear(): void;
}

export function useSelection(shown: CardView[]): Selection {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const toggle = useCallback(
    (id: string) =>
      setIds((before) => new Set(before.has(id) ? [...before].filter((each) => each !== id) : [...before, id])),
    [],
  );
  const cards = useMemo(() => shown.filter(({ id }) => ids.has(id)), [shown, ids]);
  useShortcut("a", () => setIds(new Set(shown.map(({ id }) => id))));
  return { ids, cards, toggle, clear: () => setIds(new Set()) };
}
