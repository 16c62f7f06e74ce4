import type { Card } from "../../board/card";
import { sourceOfItems } from "../../board/fan-out";
import { groupBy } from "../../board/lists";

/** A planner cannot write an `output`. So a card whose list another card waits for is given an `output` that requires the list. */
export function withListsOwed(cards: Card[]): Card[] {
  const keys = new Set(cards.map(({ key }) => key));
  const sources = cards.flatMap(({ each }) => (each === null ? [] : sourceOfItems(each, (key) => keys.has(key))));
  const owed = groupBy(sources, ({ key }) => key);
  return cards.map((card) => {
    const paths = card.each === null ? owed.get(card.key)?.map(({ path }) => path) : undefined;
    return paths ? { ...card, output: schemaOf(paths) } : card;
  });
}

function schemaOf(paths: string[][]): Record<string, unknown> {
  if (paths.some(({ length }) => length === 0)) return { type: "array" };
  const fields = [...groupBy(paths, ([field = ""]) => field)];
  const properties = fields.map(([field, its]) => [field, schemaOf(its.map((path) => path.slice(1)))]);
  return { type: "object", properties: Object.fromEntries(properties), required: fields.map(([field]) => field) };
}
