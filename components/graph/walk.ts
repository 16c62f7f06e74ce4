import { maxBy } from "../../lib/board/lists";
import type { Shape } from "./blocks";
import { type Ancestry, neighboursOf } from "./trace";

/** The cards and the stacks, from left to right, and within a column from the top. */
export function tilesOf(shapes: Shape[]): Shape[] {
  return shapes
    .filter(({ kind }) => kind === "card" || kind === "stack")
    .sort((one, other) => one.x - other.x || one.y - other.y);
}

/** Where an arrow key leads. Left and right follow the arrows. Up and down keep to a column, and then take the next. */
export function tileAfter(key: string, from: Shape, tiles: Shape[], ancestry: Ancestry): Shape | undefined {
  const nearest = (some: Shape[]) => maxBy(some.toReversed(), ({ x, y }) => -Math.hypot(x - from.x, y - from.y));
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const ids = neighboursOf(from.cards, key === "ArrowLeft" ? "back" : "on", ancestry);
    return nearest(tiles.filter((tile) => tile !== from && tile.cards.some((id) => ids.has(id))));
  }
  const sign = key === "ArrowUp" ? -1 : 1;
  const inColumn = tiles.filter(({ x, y }) => Math.abs(x - from.x) < from.width / 2 && Math.sign(y - from.y) === sign);
  const others = tiles.filter(({ x }) => (x - from.x) * sign >= from.width / 2);
  return nearest(inColumn) ?? others.at(sign > 0 ? 0 : -1);
}
