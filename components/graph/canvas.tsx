import { MiniMap, type OnConnectEnd, ReactFlow } from "@xyflow/react";
import { useMemo, useRef, useState } from "react";
import { toast } from "sonner";
import { useLinkCard } from "@/components/data/cards";
import { setParam, useParam } from "@/components/navigation/params";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { Size } from "./blocks";
import { Detour } from "./detour";
import { arrowsOf, DRAWING, edgeOf, followsPath, nodeOf } from "./elements";
import { Handoffs } from "./handoffs";
import { type Layout, READABLE_ZOOM, zoomToFit } from "./layout";
import { SHAPES, type ShapeNode } from "./shapes";
import { TracingContext, useTracing } from "./use-tracing";
import { firstViewport, useViewpoint } from "./viewpoint";

const EDGES = { detour: Detour };
const SHAPES_THAT_NEED_A_MAP = 40;

export function Canvas({ layout, screen, path }: { layout: Layout; screen: Size; path: string[] }) {
  const { shapes, arrows, details } = layout;
  const [chosenId, choose] = useState<string>();
  const openId = useParam("card");
  const frame = useRef<HTMLDivElement>(null);
  const [start] = useState(() => firstViewport(layout, screen));
  const { tracing, point, listeners, enter } = useTracing(layout, openId, useViewpoint(layout, screen, frame));
  const { trace } = tracing;
  const link = useLinking();

  const nodes = useMemo(() => shapes.map(nodeOf), [shapes]);
  const unlit = useMemo(() => {
    const isCritical = followsPath(path, shapes);
    return arrows.map((arrow) => edgeOf(arrow, isCritical(arrow) ? "critical" : "plain"));
  }, [shapes, arrows, path]);
  const chosen = useMemo(() => [...arrows, ...details].find(({ id }) => id === chosenId), [arrows, details, chosenId]);
  const edges = useMemo(() => {
    const lit = [...(trace ? arrowsOf(trace, layout) : []), ...(chosen ? [chosen] : [])];
    return [
      ...new Map([...unlit, ...lit.map((arrow) => edgeOf(arrow, "lit"))].map((edge) => [edge.id, edge])).values(),
    ];
  }, [layout, unlit, trace, chosen]);

  return (
    <div ref={frame} className="absolute inset-0 isolate" {...listeners}>
      {!openId && <WayIn onEnter={enter} />}
      <TracingContext value={tracing}>
        <ReactFlow<ShapeNode>
          {...DRAWING}
          data-tracing={trace !== undefined}
          nodes={nodes}
          edges={edges}
          nodeTypes={SHAPES}
          edgeTypes={EDGES}
          minZoom={0.1}
          panOnScroll
          connectOnClick={false}
          zoomOnDoubleClick={false}
          defaultViewport={start}
          onNodeMouseEnter={(_, { id }) => point(id)}
          onNodeMouseLeave={() => point(undefined)}
          onEdgeClick={(_, { id }) => {
            choose(id);
            setParam("card", null);
          }}
          onPaneClick={() => choose(undefined)}
          onConnectEnd={link}
        >
          {shapes.length > SHAPES_THAT_NEED_A_MAP && zoomToFit(layout, screen) < READABLE_ZOOM && (
            <MiniMap<ShapeNode>
              pannable
              position="bottom-right"
              className="overflow-hidden rounded-lg border shadow-card max-md:hidden"
              style={{ width: 160, height: 64 }}
              nodeColor={({ type }) => (type === "card" || type === "stack" ? "var(--arrow)" : "var(--color-hover)")}
            />
          )}
        </ReactFlow>
      </TracingContext>
      {chosen && !openId && <Handoffs arrow={chosen} onClose={() => choose(undefined)} />}
    </div>
  );
}

/** The panel has its own use for the key, so this is there only while that is closed. */
function WayIn({ onEnter }: { onEnter: () => void }) {
  useShortcut("arrowright", onEnter);
  return null;
}

/** A link may be dropped anywhere on a card. The server refuses a cycle, and names its path. */
function useLinking(): OnConnectEnd {
  const { mutate } = useLinkCard();
  return (event, { fromNode, toNode }) => {
    const point = "changedTouches" in event ? event.changedTouches[0] : event;
    const below = point ? document.elementsFromPoint(point.clientX, point.clientY) : [];
    const id = below.map((element) => element.getAttribute("data-graph-card")).find(Boolean) ?? toNode?.id;
    if (!fromNode || !id || id === fromNode.id) return;
    mutate({ id, after: fromNode.id }, { onError: (error) => toast.error(error.message) });
  };
}
