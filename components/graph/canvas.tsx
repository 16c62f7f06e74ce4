import { MiniMap, type OnConnectEnd, ReactFlow, useReactFlow } from "@xyflow/react";
import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { toast } from "sonner";
import { useLinkCard } from "@/components/data/cards";
import { setParam, useParam } from "@/components/navigation/params";
import { DRAWING, edgeOf, followsPath, nodeOf } from "./elements";
import { Handoffs } from "./handoffs";
import type { Arrow, Layout } from "./layout";
import { useScene } from "./scene";
import { SHAPES, type ShapeNode } from "./shapes";

const MARGIN = 16;
/** Any smaller, and a card cannot be read. */
const LEAST_FIRST_ZOOM = 0.7;
const SHAPES_THAT_NEED_A_MAP = 40;

export function Canvas({ layout, path }: { layout: Layout; path: string[] }) {
  const { shapes, arrows, details } = layout;
  const [pointedId, point] = useState<string>();
  const [chosenId, choose] = useState<string>();
  const openId = useParam("card");
  const focusId = pointedId ?? openId;
  const { frame, showStart } = useViewpoint(layout);
  const link = useLinking();

  const nodes = useMemo(() => shapes.map(nodeOf), [shapes]);
  const edges = useMemo(() => {
    const isCritical = followsPath(path, shapes);
    const isLit = ({ id, source, target }: Arrow) => id === chosenId || source === focusId || target === focusId;
    const shown = new Map([...details.filter(isLit), ...arrows].map((arrow) => [arrow.id, arrow]));
    return [...shown.values()].map((each) =>
      edgeOf(each, isLit(each) ? "lit" : isCritical(each) ? "critical" : "plain"),
    );
  }, [shapes, arrows, details, path, focusId, chosenId]);
  const chosen = [...arrows, ...details].find(({ id }) => id === chosenId);

  return (
    <div ref={frame} className="relative isolate min-h-0 flex-1">
      <ReactFlow<ShapeNode>
        {...DRAWING}
        nodes={nodes}
        edges={edges}
        nodeTypes={SHAPES}
        minZoom={0.1}
        panOnScroll
        connectOnClick={false}
        zoomOnDoubleClick={false}
        onInit={showStart}
        onNodeMouseEnter={(_, { id, type }) => point(type === "card" ? id : undefined)}
        onNodeMouseLeave={() => point(undefined)}
        onEdgeClick={(_, { id }) => {
          choose(id);
          setParam("card", null);
        }}
        onPaneClick={() => choose(undefined)}
        onConnectEnd={link}
      >
        {shapes.length > SHAPES_THAT_NEED_A_MAP && (
          <MiniMap<ShapeNode>
            pannable
            position="bottom-left"
            className="overflow-hidden rounded-lg border shadow-card max-md:hidden"
            style={{ width: 160, height: 100 }}
            nodeColor={({ type }) => (type === "card" || type === "stack" ? "var(--arrow)" : "var(--color-hover)")}
          />
        )}
      </ReactFlow>
      {chosen && !openId && <Handoffs arrow={chosen} onClose={() => choose(undefined)} />}
    </div>
  );
}

/** Starts with all of the graph if that can be read, and else with its beginning. What was folded or opened stays in sight. */
function useViewpoint({ width, height, shapes }: Layout) {
  const frame = useRef<HTMLDivElement>(null);
  const { setViewport, getZoom } = useReactFlow();
  const { toggled } = useScene();

  function show(zoom: number, corner = { x: 0, y: 0 }) {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const spare = clientWidth - width * zoom;
    const x = spare > 2 * MARGIN ? spare / 2 : MARGIN - corner.x * zoom;
    void setViewport({ zoom, x, y: height * zoom < clientHeight ? 0 : -corner.y * zoom });
  }

  function showStart() {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const whole = Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - MARGIN) / height, 1);
    show(Math.max(whole, LEAST_FIRST_ZOOM));
  }

  const before = useRef(toggled);
  const follow = useEffectEvent((now: ReadonlySet<string>) => {
    const changed = shapes.find(({ id }) => now.has(id) !== before.current.has(id));
    before.current = now;
    if (changed) show(getZoom(), { x: changed.x - 4 * MARGIN, y: Math.max(0, changed.y - 4 * MARGIN) });
  });
  useEffect(() => follow(toggled), [toggled]);

  return { frame, showStart };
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
