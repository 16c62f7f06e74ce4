import { and, gte, lt, min } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards } from "../../db/schema";
import { given, matches } from "./placeholders";

const CARDS_PER_PAGE = 250;

/** The cards of the swarm `id` whose positions are in this range. */
export type Page = { id: string; from: number; to: number };

export const IN_PAGE = and(gte(cards.position, given("from")), lt(cards.position, given("to")));

/** Returns the function that divides a swarm's cards into pages, each of which is quick to read. */
export function cardPager(db: Database) {
  const first = db
    .select({ position: min(cards.position) })
    .from(cards)
    .where(and(matches(cards.swarmId, "id"), gte(cards.position, given("from"))))
    .prepare();
  const firstFrom = (id: string, from: number) => first.get({ id, from })?.position ?? null;
  return function* pagesOf(id: string): Generator<Page> {
    for (let from = firstFrom(id, 0); from !== null; from = firstFrom(id, from + CARDS_PER_PAGE))
      yield { id, from, to: from + CARDS_PER_PAGE };
  };
}
