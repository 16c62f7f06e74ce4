import { BaseEdge, type Edge, type EdgeProps } from "@xyflow/react";
import { CARD, GAP } from "./blocks";
import type { Arrow } from "./layout";

/** An arrow of a card in a grid. It keeps to the gap between two rows there, so that it strikes out no other card. */
export function Detour({
  sourceX,
  sourceY,
  targetX,
  targetY,
  data,
  style,
  markerEnd,
}: EdgeProps<Edge<NonNullable<Arrow["clear"]>>>) {
  const { from = sourceX, to = targetX } = data ?? {};
  const [leaves, enters] = [from - sourceX > 2 * GAP, targetX - to > 2 * GAP];
  const aside = (CARD.height + GAP) / 2;
  const start = leaves ? { x: from, y: sourceY + (targetY > sourceY ? aside : -aside) } : { x: sourceX, y: sourceY };
  const end = enters ? { x: to, y: targetY + (targetY > start.y ? -aside : aside) } : { x: targetX, y: targetY };
  const middle = (start.x + end.x) / 2;
  const path = [
    leaves ? `M${sourceX - GAP / 2},${sourceY} h${GAP / 2} V${start.y} H${start.x}` : `M${sourceX},${sourceY}`,
    `C${middle},${start.y} ${middle},${end.y} ${end.x},${end.y}`,
    enters ? `H${targetX - GAP / 2} V${targetY} H${targetX}` : "",
  ].join(" ");
  return <BaseEdge path={path} style={{ ...style, strokeLinejoin: "round" }} markerEnd={markerEnd} />;
}
