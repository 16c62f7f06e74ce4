import type { CardView, PhaseView } from "../../lib/contract/views";
import type { Arrow } from "./layout";
import { barrierOf, type Link } from "./links";

/*
 * A card is two points, its start and its end, and its children lie between them. That way a child leads back to its
 * parent's ancestors and on to its descendants, and never across to its own siblings.
 */

const startOf = (id: string) => `<${id}`;
const endOf = (id: string) => `>${id}`;

export type Direction = "back" | "on";

/** For each point, the next ones in that direction. A barrier is one point. */
export type Ancestry = Record<Direction, Map<string, string[]>>;

export interface Trace {
  /** Whether this card or barrier is an ancestor or a descendant, or is what is traced. */
  has(id: string): boolean;
  follows(arrow: Arrow): boolean;
}

/** A barrier leads to the cards that have no link of their own, as its arrows do. */
export function ancestryOf(phases: PhaseView[], cards: CardView[], links: Link[]): Ancestry {
  const ancestry: Ancestry = { back: new Map(), on: new Map() };
  const add = (points: Map<string, string[]>, from: string, to: string) =>
    points.get(from)?.push(to) ?? points.set(from, [to]);
  function join(from: string | undefined, to: string | undefined) {
    if (!from || !to) return;
    add(ancestry.on, from, to);
    add(ancestry.back, to, from);
  }

  const barriers = phases.map((phase, index) => (index > 0 && phase.barrier ? barrierOf(phase) : undefined));
  const places = new Map(phases.map(({ name }, index) => [name, index]));
  const led = new Set(links.map(({ to }) => to));
  for (const { from, to } of links) join(endOf(from), startOf(to));
  for (const { id, parentId, phase } of cards) {
    const place = places.get(phase);
    join(startOf(id), endOf(id));
    if (parentId !== null) {
      join(startOf(parentId), startOf(id));
      join(endOf(id), endOf(parentId));
    } else if (place !== undefined) {
      if (!led.has(id)) join(barriers[place], startOf(id));
      join(endOf(id), barriers[place + 1]);
    }
  }
  return ancestry;
}

export function traceOf(ids: string[], ancestry: Ancestry): Trace {
  const sides = [reach(ids.map(endOf), ancestry.back), reach(ids.map(startOf), ancestry.on)];
  const joins = (from: string, to: string) => sides.some((side) => side.has(from) && side.has(to));
  return {
    has: (id) => sides.some((side) => side.has(id) || side.has(startOf(id)) || side.has(endOf(id))),
    follows: ({ kind, source, target, links, from, to }) =>
      kind === "barrier"
        ? from.some((id) => joins(endOf(id), target)) || to.some((id) => joins(source, startOf(id)))
        : links.some((link) => joins(endOf(link.from), startOf(link.to))),
  };
}

/** The nearest cards before these or after them. Before a first child comes its parent. */
export function neighboursOf(ids: string[], direction: Direction, ancestry: Ancestry): Set<string> {
  const points = new Set(ids.map(direction === "on" ? endOf : startOf));
  const found = new Set<string>();
  for (const point of points) {
    for (const next of ancestry[direction].get(point) ?? []) {
      const id = next.slice(1);
      if (next === startOf(id) || (next === endOf(id) && direction === "back")) found.add(id);
      else points.add(next);
    }
  }
  return found;
}

function reach(starts: string[], next: Map<string, string[]>): Set<string> {
  const points = new Set(starts);
  for (const point of points) for (const each of next.get(point) ?? []) points.add(each);
  return points;
}
