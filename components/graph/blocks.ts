import dagre from "@dagrejs/dagre";
import type { Families } from "@/components/delegation/family";
import { type Link, stepsOf } from "./links";

const CARD = { width: 200, height: 76 };
const STACK = { width: 200, height: 132 };
export const HEADING = 36;
const GAP = 12;

/** A taller column would not be read, so it becomes a stack. */
const MOST_SIDE_BY_SIDE = 8;
/** More would hold up the page while dagre lays them out, so they become one stack. */
const MOST_BLOCKS = 200;

interface Size {
  width: number;
  height: number;
}

/** Something to draw. `cards` holds the ids of those that it stands for. */
export interface Shape extends Size {
  id: string;
  kind: "card" | "stack" | "grid" | "childGroup" | "band" | "barrier";
  x: number;
  y: number;
  cards: string[];
}

/** Shapes that move together, placed from its top left corner. */
interface Block extends Size {
  shapes: Shape[];
}

interface Structure {
  links: Link[];
  families: Families;
  /** The stacks that were opened and the phases that were folded. */
  toggled: ReadonlySet<string>;
}

/** Lays out sibling cards from left to right. `scope` is the id of their phase or their parent. */
export function arrange(scope: string, ids: string[], structure: Structure): Block {
  const groups = stepsOf(ids, structure.links).flatMap((step, index) =>
    step.length > MOST_SIDE_BY_SIDE ? [{ id: `${scope}/${index}`, step }] : step.map((id) => ({ id, step: [id] })),
  );
  if (groups.length > MOST_BLOCKS) return stack(`${scope}/all`, ids, structure);

  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: GAP, edgesep: 4, ranksep: 52 });
  const blocks = groups.map(({ id, step }) => {
    const block = step.length > 1 ? stack(id, step, structure) : family(id, structure);
    graph.setNode(id, { width: block.width, height: block.height });
    return { id, block };
  });
  const groupOf = new Map(groups.flatMap(({ id, step }) => step.map((cardId) => [cardId, id])));
  for (const link of structure.links) {
    const [from, to] = [groupOf.get(link.from), groupOf.get(link.to)];
    if (from && to && from !== to) graph.setEdge(from, to, {});
  }
  if (blocks.length === 0) return { ...CARD, shapes: [] };
  dagre.layout(graph);

  const shapes = blocks.flatMap(({ id, block }) => {
    const { x = 0, y = 0 } = graph.node(id);
    return moved(block, x - block.width / 2, y - block.height / 2);
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, shapes };
}

/** Many cards and their children as one tile or, once it is opened, as a grid. */
export function stack(id: string, ids: string[], { families, toggled }: Structure): Block {
  const withKin = (each: string): string[] => [each, ...childrenOf(each, families).flatMap(withKin)];
  const cards = ids.flatMap(withKin);
  if (!toggled.has(id)) return { ...STACK, shapes: [{ id, kind: "stack", x: 0, y: 0, ...STACK, cards }] };

  const columns = Math.ceil(Math.sqrt(cards.length / 2));
  const [across, down] = [CARD.width + GAP, CARD.height + GAP];
  const size = { width: GAP + columns * across, height: HEADING + Math.ceil(cards.length / columns) * down };
  const tiles = cards.map((each, index) =>
    card(each, GAP + (index % columns) * across, HEADING + Math.floor(index / columns) * down),
  );
  return { ...size, shapes: [{ id, kind: "grid", x: 0, y: 0, ...size, cards }, ...tiles] };
}

export function moved({ shapes }: Block, right: number, down: number): Shape[] {
  return shapes.map((shape) => ({ ...shape, x: shape.x + right, y: shape.y + down }));
}

/** A card, with its children in a tray below it. */
function family(id: string, structure: Structure): Block {
  const cards = childrenOf(id, structure.families);
  if (cards.length === 0) return { ...CARD, shapes: [card(id, 0, 0)] };
  const children = arrange(id, cards, structure);
  const size = { width: children.width + 2 * GAP, height: children.height + HEADING + GAP };
  const tray: Shape = { id: `${id}/children`, kind: "childGroup", x: GAP, y: CARD.height + GAP, ...size, cards };
  return {
    width: tray.x + tray.width,
    height: tray.y + tray.height,
    shapes: [tray, card(id, 0, 0), ...moved(children, tray.x + GAP, tray.y + HEADING)],
  };
}

function card(id: string, x: number, y: number): Shape {
  return { id, kind: "card", x, y, ...CARD, cards: [id] };
}

function childrenOf(id: string, families: Families): string[] {
  return families.get(id)?.children.map((child) => child.id) ?? [];
}
