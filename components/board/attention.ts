import { createContext, type Dispatch, type SetStateAction, useMemo, useState } from "react";
import { setParam, useParam } from "@/components/navigation/params";
import { useShortcut } from "@/components/ui/use-shortcut";
import { COLUMNS, type Work } from "./columns";
import type { Lane } from "./lanes";
import { type Relation, relationsOf } from "./relations";
import type { Selection } from "./selection";
import { useCursor } from "./use-cursor";

/** Which cards the person is attending to. */
interface Attention {
  openId: string | null;
  cursorId: string | null;
  selectedIds: ReadonlySet<string>;
  picking: boolean;
  relations: Map<string, Relation>;
  toggleSelected: (id: string) => void;
  setCursor: (id: string) => void;
  setHovered: Dispatch<SetStateAction<string | null>>;
}

export const AttentionContext = createContext<Attention>({
  openId: null,
  cursorId: null,
  selectedIds: new Set(),
  picking: false,
  relations: new Map(),
  toggleSelected: () => {},
  setCursor: () => {},
  setHovered: () => {},
});

export function useAttention(
  work: Work,
  lanes: Lane[],
  { ids: selectedIds, picking, toggle: toggleSelected }: Selection,
): Attention {
  const openId = useParam("card");
  const [cursorId, setCursor] = useCursor(openId);
  const [hoveredId, setHovered] = useState<string | null>(null);

  function step(by: 1 | -1) {
    const cards = lanes
      .flatMap((lane) => COLUMNS.flatMap((column) => lane.rows[column]))
      .flatMap((row) => row.card ?? []);
    const index = cards.findIndex((card) => card.id === (cursorId ?? openId));
    const next = cards[index < 0 ? 0 : index + by];
    if (!next) return;
    setCursor(next.id);
    if (openId) setParam("card", next.id, "replaceState");
  }
  useShortcut("j", () => step(1));
  useShortcut("k", () => step(-1));
  useShortcut("x", () => {
    const id = cursorId ?? hoveredId;
    if (id) toggleSelected(id);
  });

  const relations = useMemo(() => relationsOf(hoveredId, work), [hoveredId, work]);
  return useMemo(
    () => ({ openId, cursorId, selectedIds, picking, relations, toggleSelected, setCursor, setHovered }),
    [openId, cursorId, selectedIds, picking, relations, toggleSelected, setCursor],
  );
}
