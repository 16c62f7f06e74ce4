import { createContext, use, useCallback, useMemo, useState } from "react";
import { isOver, useRemainingForecast, useTimeline } from "@/components/data/reports";
import { hasEnded } from "@/lib/board/card";
import type { CardView, PhaseView, SwarmResult } from "@/lib/contract/views";

/** What changes while the layout stays the same. Shapes read it themselves, so that a live update moves nothing. */
export interface Scene {
  cards: Map<string, CardView>;
  phases: PhaseView[];
  critical: Set<string>;
  toggled: ReadonlySet<string>;
  toggle: (id: string) => void;
}

export const SceneContext = createContext<Scene>({
  cards: new Map(),
  phases: [],
  critical: new Set(),
  toggled: new Set(),
  toggle: () => {},
});

/** The ids of the shapes that a person has folded or unfolded. */
export function useToggled(): Pick<Scene, "toggled" | "toggle"> {
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const toggle = useCallback(
    (id: string) => setToggled((ids) => new Set(ids.has(id) ? [...ids].filter((each) => each !== id) : [...ids, id])),
    [],
  );
  return { toggled, toggle };
}

export function useScene(): Scene {
  return use(SceneContext);
}

/** The ids of the cards on the critical path, in order: the forecast's, or the real one once the swarm is over. */
export function useCriticalPath(swarm: SwarmResult): string[] {
  const over = isOver(swarm);
  const forecast = useRemainingForecast(swarm, true)?.criticalPath;
  const real = useTimeline(swarm, over).data?.criticalPath;
  return useMemo(() => {
    if (over) return real?.map(({ cardId }) => cardId) ?? [];
    const left = swarm.cards.filter(({ status }) => !hasEnded(status));
    const ids = new Map(left.toReversed().map(({ key, id }) => [key, id]));
    return forecast?.flatMap((key) => ids.get(key) ?? []) ?? [];
  }, [over, real, forecast, swarm.cards]);
}
