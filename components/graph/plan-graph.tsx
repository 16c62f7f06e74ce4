import { Controls, type NodeProps, ReactFlow } from "@xyflow/react";
import { useMemo } from "react";
import { StatusIcon } from "@/components/status/status";
import type { Plan } from "@/lib/board/plan";
import type { Shape } from "./blocks";
import { DRAWING, edgeOf, nodeOf } from "./elements";
import { layOut } from "./layout";
import { viewsOf } from "./plan-views";
import { type Scene, SceneContext, useScene, useToggled } from "./scene";
import { Ports, SHAPES, type ShapeNode } from "./shapes";
import { tilesOf } from "./walk";
import "./graph.css";

const PLAN_SHAPES = { ...SHAPES, card: PlannedCard };
const MARGIN = 8;
/** That of the frame it is shown in, less the margins. */
const HEIGHT = 208;

/** The graph of a plan that is not a swarm yet. Its stacks open and its phases fold, and nothing else can be done to it. */
export function PlanGraph({ plan }: { plan: Plan }) {
  const { toggled, toggle } = useToggled();
  const { scene, nodes, edges, view } = useMemo(() => {
    const { phases, cards } = viewsOf(plan);
    const { shapes, arrows, height } = layOut(phases, cards, toggled);
    const byId = new Map(cards.map((card) => [card.id, card]));
    const scene: Scene = { cards: byId, phases, critical: new Set(), toggled, toggle };
    return {
      scene,
      nodes: shapes.map(nodeOf),
      edges: arrows.map((arrow) => edgeOf(arrow, "plain")),
      view: firstView(shapes, height),
    };
  }, [plan, toggled, toggle]);

  return (
    <SceneContext value={scene}>
      <ReactFlow<ShapeNode>
        key={`${plan.title} ${scene.cards.size}`}
        {...DRAWING}
        nodes={nodes}
        edges={edges}
        nodeTypes={PLAN_SHAPES}
        defaultViewport={view}
        minZoom={0.05}
        zoomOnScroll={false}
        preventScrolling={false}
      >
        <Controls
          showInteractive={false}
          position="top-right"
          className="rounded-md border bg-raised fill-current text-soft"
        />
      </ReactFlow>
    </SceneContext>
  );
}

/** Its whole height if that can be read, and else the part around its first card. */
function firstView(shapes: Shape[], height: number) {
  const zoom = Math.max(0.5, Math.min(0.8, HEIGHT / height));
  const [first] = tilesOf(shapes);
  const centred = first ? HEIGHT / 2 - (first.y + first.height / 2) * zoom : 0;
  return { zoom, x: MARGIN, y: MARGIN + Math.min(0, Math.max(centred, HEIGHT - height * zoom)) };
}

function PlannedCard({ id }: NodeProps<ShapeNode>) {
  const card = useScene().cards.get(id);
  if (!card) return null;
  return (
    <div
      title={card.title}
      className="pointer-events-auto size-full rounded-lg border bg-raised px-2.5 py-2 shadow-card"
    >
      <p className="flex items-center gap-1.5 text-faint text-xs">
        <StatusIcon status={card.status} />
        <span className="truncate font-mono">{card.key}</span>
      </p>
      <p className="wrap-anywhere line-clamp-2 font-medium">{card.title}</p>
      <Ports />
    </div>
  );
}
