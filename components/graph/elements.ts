import { type Edge, MarkerType, Position } from "@xyflow/react";
import type { Shape } from "./blocks";
import type { Arrow, Layout } from "./layout";
import type { ShapeNode } from "./shapes";
import type { Trace } from "./trace";

/* Shapes and arrows, as React Flow wants them. */

/** React Flow only draws: nothing in it is moved, selected, focused or deleted. */
export const DRAWING = {
  className: "muster",
  maxZoom: 1.5,
  onlyRenderVisibleElements: true,
  zIndexMode: "manual",
  nodesDraggable: false,
  nodesFocusable: false,
  edgesFocusable: false,
  elementsSelectable: false,
  deleteKeyCode: null,
  panActivationKeyCode: null,
} as const;

const LAYERS: Record<Shape["kind"], number> = {
  band: -3,
  childGroup: -2,
  wrap: -2,
  grid: -1,
  barrier: 1,
  stack: 1,
  card: 1,
};

/** With its size and handles given, a node need not be drawn to be measured, so those off screen cost nothing. */
export function nodeOf({ id, kind, x, y, width, height, cards }: Shape): ShapeNode {
  const middle = { y: height / 2, width: 1, height: 1 };
  return {
    ...{ id, type: kind, position: { x, y }, data: { cards }, zIndex: LAYERS[kind] },
    ...{ width, height, measured: { width, height } },
    style: { pointerEvents: "none" },
    handles: [
      { type: "target", position: Position.Left, x: 0, ...middle },
      { type: "source", position: Position.Right, x: width, ...middle },
    ],
  };
}

export function edgeOf({ id, source, target, kind, links, clear }: Arrow, look: "plain" | "lit" | "critical"): Edge {
  const color = { plain: "var(--arrow)", lit: "var(--color-ink)", critical: "var(--color-accent)" }[look];
  const strokeWidth = (look === "plain" ? 1.25 : 2) + Math.log10(links.length || 1);
  return {
    ...{ id, source, target },
    ...(clear && { type: "detour", data: clear }),
    domAttributes: { "aria-hidden": true },
    className: look === "lit" ? "lit cursor-pointer" : "cursor-pointer",
    style: { stroke: color, strokeWidth, strokeDasharray: kind === "after" ? undefined : "5 4" },
    markerEnd: { type: MarkerType.ArrowClosed, color, width: 18, height: 18, markerUnits: "userSpaceOnUse" },
  };
}

/** More would be a thicket. */
const MOST_DETAILS = 60;

/** The arrows of a trace. Where a grid's cards have few enough of their own, those take the place of the grid's. */
export function arrowsOf(trace: Trace, { arrows, details }: Layout): Arrow[] {
  const [bundles, own] = [arrows.filter(trace.follows), details.filter(trace.follows)];
  if (own.length > MOST_DETAILS) return bundles;
  const drawn = new Set(own.flatMap(({ links }) => links));
  return [...bundles.filter(({ links }) => !links.some((link) => drawn.has(link))), ...own];
}

/** Whether an arrow joins two neighbours on the path. A barrier's arrow does if the shape at its end is on it. */
export function followsPath(path: string[], shapes: Shape[]): (arrow: Arrow) => boolean {
  const pairs = new Set(path.map((id, index) => `${path[index - 1]} ${id}`));
  const on = new Set(path);
  const marked = new Set(shapes.filter(({ cards }) => cards.some((id) => on.has(id))).map(({ id }) => id));
  return ({ kind, source, target, links }) =>
    kind === "barrier"
      ? marked.has(source) || marked.has(target)
      : links.some(({ from, to }) => pairs.has(`${from} ${to}`));
}
