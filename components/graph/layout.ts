import { groupBy } from "../../lib/board/lists";
import type { CardView, PhaseView } from "../../lib/contract/views";
import { arrange, CARD, HEADING, moved, type Shape, type Size, stack } from "./blocks";
import { barrierOf, type Link, linksOf } from "./links";

/** Between the graph and the edge of the screen. */
export const MARGIN = 16;
/** Any smaller, and a card cannot be read. */
export const READABLE_ZOOM = 0.7;
const LARGER_ZOOMS = [1, 0.85];
const PADDING = 16;
const BETWEEN_BANDS = 64;
const BARRIER = 26;

/** An arrow between two shapes. It stands for every link between their cards, or for one side of a barrier. */
export interface Arrow {
  id: string;
  source: string;
  target: string;
  kind: "after" | "sequence" | "barrier";
  links: Link[];
  /** The ids of the cards whose handoffs it carries. */
  from: string[];
  /** For an arrow out of a barrier, the ids of the cards that it leads to. */
  to: string[];
  /** For a card in a grid, from which x and to which the arrow is clear of the grids at its ends. */
  clear?: { from: number; to: number };
}

export interface Layout {
  width: number;
  height: number;
  shapes: Shape[];
  arrows: Arrow[];
  /** The links of cards in a grid, which are drawn only in a trace. */
  details: Arrow[];
  links: Link[];
}

/** As large as lets all of it be seen with nothing folded. Failing that, for the least zoom at which it can be read. */
export function layOutFor(screen: Size, phases: PhaseView[], cards: CardView[], toggled: ReadonlySet<string>): Layout {
  const at = (zoom: number) =>
    layOut(phases, cards, toggled, {
      width: (screen.width - 2 * MARGIN) / zoom - 2 * PADDING,
      height: (screen.height - MARGIN) / zoom - HEADING - 2 * PADDING,
    });
  const names = new Set(phases.map(({ name }) => name));
  const area = cards.filter(({ phase }) => names.has(phase)).length * CARD.width * CARD.height;
  for (const zoom of LARGER_ZOOMS.filter((each) => area * each ** 2 < screen.width * screen.height)) {
    const layout = at(zoom);
    const isFolded = layout.shapes.some(({ kind }) => kind === "stack" || kind === "grid");
    if (!isFolded && zoomToFit(layout, screen) >= zoom) return layout;
  }
  return at(READABLE_ZOOM);
}

export function zoomToFit({ width, height }: Size, screen: Size): number {
  return Math.min((screen.width - 2 * MARGIN) / width, (screen.height - MARGIN) / height, 1);
}

/** With no room given, every long column is folded. */
export function layOut(
  phases: PhaseView[],
  cards: CardView[],
  toggled: ReadonlySet<string>,
  room: Size = { width: 0, height: 0 },
): Layout {
  const families = [...groupBy(cards, ({ parentId }) => parentId ?? "")];
  const children = new Map(families.map(([parentId, kin]) => [parentId, kin.map(({ id }) => id)]));
  const structure = { links: linksOf(cards, phases), children, toggled, room };
  const known = new Set(cards.map(({ id }) => id));
  const bands = phases.map((phase) => {
    const own = cards.filter((card) => card.phase === phase.name && !known.has(card.parentId ?? ""));
    const ids = own.map(({ id }) => id);
    const block = toggled.has(phase.id) ? stack(`${phase.id}/all`, ids, structure) : arrange(phase.id, ids, structure);
    return { phase, own, ids, block };
  });
  const tallest = Math.max(0, ...bands.map(({ block }) => block.height));
  const height = HEADING + tallest + 2 * PADDING;

  const shapes: Shape[] = [];
  let x = 0;
  for (const [index, { phase, ids, block }] of bands.entries()) {
    if (index > 0 && phase.barrier) {
      const place = { x: x - (BETWEEN_BANDS + BARRIER) / 2, y: (height + HEADING - BARRIER) / 2 };
      shapes.push({ id: barrierOf(phase), kind: "barrier", ...place, width: BARRIER, height: BARRIER, cards: [] });
    }
    const width = block.width + 2 * PADDING;
    shapes.push({ id: phase.id, kind: "band", x, y: 0, width, height, cards: ids });
    for (const shape of moved(block, x + PADDING, HEADING + PADDING + (tallest - block.height) / 2)) shapes.push(shape);
    x += width + BETWEEN_BANDS;
  }

  const [outer, inner] = [holders(shapes, ["card", "stack", "grid", "wrap"]), holders(shapes, ["stack", "card"])];
  const barriers = bands.flatMap(({ phase, own }, index) => {
    const before = bands[index - 1];
    return before && phase.barrier ? throughBarrier(barrierOf(phase), before.ids, own, structure.links, outer) : [];
  });
  const inGrid = (id: string) => outer.get(id) !== inner.get(id);
  const hidden = structure.links.filter(({ from, to }) => inGrid(from) || inGrid(to));
  const arrows = [...barriers, ...bundled(structure.links, outer)];
  const byId = new Map(shapes.map((shape) => [shape.id, shape]));
  const details = bundled(hidden, inner).map((arrow) => {
    const [start, end] = [arrow.links[0]?.from, arrow.links[0]?.to].map((id) => byId.get(outer.get(id ?? "") ?? ""));
    return start && end && start !== end ? { ...arrow, clear: { from: start.x + start.width, to: end.x } } : arrow;
  });
  return { width: x - BETWEEN_BANDS, height, shapes, arrows, details, links: structure.links };
}

/** For each card, the id of the shape that stands for it. Later kinds win. */
function holders(shapes: Shape[], kinds: Shape["kind"][]): Map<string, string> {
  const ranked = kinds.flatMap((kind) => shapes.filter((shape) => shape.kind === kind));
  return new Map(ranked.flatMap(({ id, cards }) => cards.map((cardId) => [cardId, id])));
}

function bundled(links: Link[], holder: Map<string, string>): Arrow[] {
  const arrows = new Map<string, Arrow>();
  for (const link of links) {
    const [source, target] = [holder.get(link.from), holder.get(link.to)];
    if (!source || !target || source === target) continue;
    const id = `${source} ${target}`;
    const arrow = arrows.get(id) ?? {
      id,
      source,
      target,
      kind: link.implied ? "sequence" : "after",
      links: [],
      from: [],
      to: [],
    };
    arrow.links.push(link);
    arrow.from.push(link.from);
    arrows.set(id, arrow);
  }
  return [...arrows.values()];
}

/** The last cards of one phase meet at a point, from which the first of the next fan out: N + M arrows, not N × M. */
function throughBarrier(
  barrier: string,
  earlier: string[],
  later: CardView[],
  links: Link[],
  holder: Map<string, string>,
): Arrow[] {
  const before = new Set(earlier);
  const followed = new Set(links.filter(({ to }) => before.has(to)).map(({ from }) => from));
  const led = new Set(links.map(({ to }) => to));
  const byShape = (ids: string[]) => groupBy(ids, (id) => holder.get(id) ?? "");
  const arrow = (source: string, target: string, from: string[], to: string[]): Arrow => {
    return { id: `${source} ${target}`, source, target, kind: "barrier", links: [], from, to };
  };
  const firsts = byShape(later.map(({ id }) => id).filter((id) => !led.has(id)));
  const lasts = [...byShape(earlier)].filter(([, ids]) => ids.some((id) => !followed.has(id)));
  return [
    ...lasts.map(([last, ids]) => arrow(last, barrier, ids, [])),
    ...[...firsts].map(([first, ids]) => arrow(barrier, first, earlier, ids)),
  ];
}
