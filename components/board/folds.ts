import { createContext, useCallback, useMemo, useState } from "react";
import { useParam } from "@/components/navigation/params";
import type { CardView } from "@/lib/contract/views";
import type { ChildGroup, IsFolded } from "./rows";

type Foldable = Pick<ChildGroup, "id" | "folded">;

const MOST_UNFOLDED = 4;

export const ToggleFold = createContext<(group: Foldable) => void>(() => {});

/** Many children start folded while they are only queued or done. Neither a match nor the open card is hidden. */
export function useFolds(cards: CardView[], searching: boolean) {
  const [chosen, choose] = useState(new Map<string, boolean>());
  const openId = useParam("card");
  const lineage = useMemo(() => lineageOf(openId, cards), [openId, cards]);

  const isFolded = useCallback<IsFolded>(
    ({ id, cards, parent }, column) => {
      if (searching) return false;
      const many = parent !== undefined && cards.length > MOST_UNFOLDED && (column === "queued" || column === "done");
      return chosen.get(id) ?? (many && !cards.some((card) => lineage.includes(card.id)));
    },
    [searching, chosen, lineage],
  );
  const toggle = useCallback(({ id, folded }: Foldable) => choose((before) => new Map(before).set(id, !folded)), []);
  return { isFolded, toggle };
}

function lineageOf(id: string | null, cards: CardView[]): string[] {
  const card = id && cards.find((candidate) => candidate.id === id);
  return card ? [card.id, ...lineageOf(card.parentId, cards)] : [];
}
