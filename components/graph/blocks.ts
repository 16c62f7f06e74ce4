import dagre from "@dagrejs/dagre";
import { sum } from "../../lib/board/lists";
import { type Link, stepsOf } from "./links";

export const CARD = { width: 200, height: 76 };
const STACK = { width: 200, height: 132 };
export const HEADING = 36;
export const GAP = 12;

/** So many keep their own arrows in one column, however small the screen. */
const ALWAYS_SIDE_BY_SIDE = 8;
/** More would hold up the page while dagre lays them out, so they become one stack. */
const MOST_BLOCKS = 200;

export interface Size {
  width: number;
  height: number;
}

/** Something to draw. `cards` holds the ids of those that it stands for. */
export interface Shape extends Size {
  id: string;
  kind: "card" | "stack" | "grid" | "wrap" | "childGroup" | "band" | "barrier";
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
  /** Ids, by the id of their parent. */
  children: Map<string, string[]>;
  /** What the screen shows of a phase at once. */
  room: Size;
  /** The stacks that were opened and the phases that were folded. */
  toggled: ReadonlySet<string>;
}

/** Lays out sibling cards from left to right. `scope` is the id of their phase or their parent. */
export function arrange(scope: string, ids: string[], structure: Structure): Block {
  const tallest = Math.max(ALWAYS_SIDE_BY_SIDE, rowsIn(structure.room.height));
  const groups = stepsOf(ids, structure.links).flatMap((step, index) =>
    step.length > tallest ? [{ id: `${scope}/${index}`, step }] : step.map((id) => ({ id, step: [id] })),
  );
  if (groups.length > MOST_BLOCKS) return stack(`${scope}/all`, ids, structure);

  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: GAP, edgesep: 4, ranksep: 52 });
  const blocks = groups.map(({ id, step }) => {
    const block = step.length > 1 ? wrapOrStack(id, step, structure) : family(id, structure);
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

/** Cards that are too many for one column stand in several, unless the screen cannot hold those either. */
function wrapOrStack(id: string, ids: string[], structure: Structure): Block {
  const { room } = structure;
  const [height, mostColumns] = [room.height - 2 * GAP, Math.floor((room.width - GAP) / (CARD.width + GAP))];
  const rows = rowsIn(height);
  if (ids.length > rows * mostColumns) return stack(id, ids, structure);

  const blocks = ids.map((each) => family(each, structure));
  const columns = evenColumns(blocks, height);
  const shapes: Shape[] = [];
  const size = { width: GAP, height: 0 };
  for (const column of columns) {
    let y = GAP;
    for (const block of column) {
      shapes.push(...moved(block, size.width, y));
      y += block.height + GAP;
    }
    size.width += Math.max(...column.map(({ width }) => width)) + GAP;
    size.height = Math.max(size.height, y);
  }
  if (size.width > room.width) return stack(id, ids, structure);
  return { ...size, shapes: [{ id, kind: "wrap", x: 0, y: 0, ...size, cards: ids }, ...shapes] };
}

/** As few columns as that height allows, and those as short as they can be. */
function evenColumns(blocks: Block[], height: number): Block[][] {
  const fill = (most: number) => {
    const columns: Block[][] = [];
    for (const block of blocks) {
      const last = columns.at(-1);
      if (last && sum(last, (each) => each.height + GAP) + block.height <= most) last.push(block);
      else columns.push([block]);
    }
    return columns;
  };
  const fewest = fill(height).length;
  let least = height;
  while (least > CARD.height && fill(least - CARD.height / 2).length === fewest) least -= CARD.height / 2;
  return fill(least);
}

function rowsIn(height: number): number {
  return Math.max(0, Math.floor((height + GAP) / (CARD.height + GAP)));
}

/** Many cards and their children as one tile or, once it is opened, as a grid. */
export function stack(id: string, ids: string[], { children, toggled }: Structure): Block {
  const withKin = (each: string): string[] => [each, ...(children.get(each) ?? []).flatMap(withKin)];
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
  const cards = structure.children.get(id) ?? [];
  if (cards.length === 0) return { ...CARD, shapes: [card(id, 0, 0)] };
  const { width, height } = structure.room;
  const room = { width: width - 3 * GAP, height: height - CARD.height - HEADING - 2 * GAP };
  const children = arrange(id, cards, { ...structure, room });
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
