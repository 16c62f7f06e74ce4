import { ReactFlowProvider } from "@xyflow/react";
import { useMemo } from "react";
import { isOver } from "@/components/data/reports";
import { FamiliesContext, familiesOf } from "@/components/delegation/family";
import type { PhaseView, SwarmResult } from "@/lib/contract/views";
import type { Size } from "./blocks";
import { Canvas } from "./canvas";
import { layOutFor } from "./layout";
import { type Scene, SceneContext, useCriticalPath, useToggled } from "./scene";
import { Toolbar } from "./toolbar";
import { useScreen } from "./use-screen";
import "./graph.css";

export function Graph({ swarm, phase }: { swarm: SwarmResult; phase?: PhaseView }) {
  const { toggled, toggle } = useToggled();
  const { cards, phases } = swarm;
  const [frame, screen] = useScreen();
  const layout = useLayout(screen, phase ? [phase] : phases, cards, toggled);
  const path = useCriticalPath(swarm);
  const families = useMemo(() => familiesOf(cards), [cards]);
  const scene = useMemo((): Scene => {
    return { cards: new Map(cards.map((card) => [card.id, card])), phases, critical: new Set(path), toggled, toggle };
  }, [cards, phases, path, toggled, toggle]);

  return (
    <SceneContext value={scene}>
      <FamiliesContext value={families}>
        <ReactFlowProvider>
          <Toolbar forecast={!isOver(swarm)} />
          <div ref={frame} className="relative min-h-0 flex-1">
            {screen && layout && <Canvas key={phase?.id} layout={layout} screen={screen} path={path} />}
          </div>
        </ReactFlowProvider>
      </FamiliesContext>
    </SceneContext>
  );
}

/** Laid out again only when the structure changes, which a card's progress does not do. */
function useLayout(
  screen: Size | undefined,
  phases: PhaseView[],
  cards: SwarmResult["cards"],
  toggled: ReadonlySet<string>,
) {
  const structure = JSON.stringify([
    phases.map(({ id, name, mode, barrier }) => [id, name, mode, barrier]),
    cards.map(({ id, phase, after }) => [id, phase, after]),
  ]);
  return useMemo(() => screen && layOutFor(screen, phases, cards, toggled), [screen, structure, toggled]);
}
