import { familiesOf } from "@/components/delegation/family";
import type { CardView, PhaseView } from "@/lib/contract/views";
import { arrange, HEADING, moved, type Shape, stack } from "./blocks";
import { type Link, linksOf } from "./links";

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
}

export interface Layout {
  width: number;
  height: number;
  shapes: Shape[];
  arrows: Arrow[];
  /** The links of cards in an opened stack, which are drawn only for the card in focus. */
  details: Arrow[];
}

export function layOut(phases: PhaseView[], cards: CardView[], toggled: ReadonlySet<string>): Layout {
  const structure = { links: linksOf(cards, phases), families: familiesOf(cards), toggled };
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

  const [outer, inner] = [holders(shapes, ["card", "stack", "grid"]), holders(shapes, ["stack", "card"])];
  const barriers = bands.flatMap(({ phase, own }, index) => {
    const before = bands[index - 1];
    return before && phase.barrier ? throughBarrier(barrierOf(phase), before.ids, own, structure.links, outer) : [];
  });
  const inGrid = (id: string) => outer.get(id) !== inner.get(id);
  const hidden = structure.links.filter(({ from, to }) => inGrid(from) || inGrid(to));
  const arrows = [...barriers, ...bundled(structure.links, outer)];
  return { width: x - BETWEEN_BANDS, height, shapes, arrows, details: bundled(hidden, inner) };
}

export function barrierOf(phase: PhaseView): string {
  return `${phase.id}/barrier`;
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
  const shapesOf = (ids: string[]) => [...new Set(ids.flatMap((id) => holder.get(id) ?? []))];
  const arrow = (source: string, target: string, from: string[]): Arrow => {
    return { id: `${source} ${target}`, source, target, kind: "barrier", links: [], from };
  };
  const firsts = shapesOf(later.map(({ id }) => id).filter((id) => !led.has(id)));
  const lasts = shapesOf(earlier.filter((id) => !followed.has(id)));
  return [
    ...lasts.map((last) =>
      arrow(
        last,
        barrier,
        earlier.filter((id) => holder.get(id) === last),
      ),
    ),
    ...firsts.map((first) => arrow(barrier, first, earlier)),
  ];
}
