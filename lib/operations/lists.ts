import { USUAL_EVENTS } from "../contract/events";
import type { Call, Handlers } from "./call";
import { cardViews } from "./card-view";
import { requireBoard, seesEvent, usualBoard } from "./rights";
import { swarmSummary } from "./swarm-view";

/** Events that a token may not see are dropped after they are read, and this many are read for one page at most. */
const MOST_EVENTS_READ = 5_000;

export const listHandlers = {
  listSwarms({ limit, cursor, shelved = false, ...filter }, call) {
    if (filter.board !== undefined) requireBoard(filter.board, call);
    const rows = call.store.listings.swarms({ ...filter, ...windowOf(cursor, limit), shelved, scope: call.scope });
    const { items, next } = pageOf(rows, limit);
    return { swarms: items.map((swarm) => swarmSummary(swarm, call)), next };
  },

  listCards({ limit, cursor, brief, all, loose: onlyLoose, board: named, shelved: asked, ...filter }, call) {
    const { store, scope } = call;
    const loose = onlyLoose || !(all ?? Object.values(filter).some((value) => value !== undefined));
    const board = named ?? (loose && !onlyLoose ? usualBoard(call) : undefined);
    if (board !== undefined) requireBoard(board, call);
    const swarm = swarmOf(filter.swarm, filter.parent, call);
    const shelved = asked ?? (swarm === undefined ? false : undefined);
    const { items, next } = pageOf(
      store.listings.cards({ ...filter, ...windowOf(cursor, limit), board, swarm, loose, shelved, scope }),
      limit,
    );
    return { cards: cardViews(store.cardDetails.withIds(items), call, brief), next };
  },

  listEvents({ limit = USUAL_EVENTS, cursor, ...filter }, call) {
    const window = windowOf(cursor, call.scope ? MOST_EVENTS_READ : limit);
    const read = call.store.listings.events({ ...filter, ...window, swarm: swarmOf(filter.swarm, filter.card, call) });
    const seen = read.flatMap((item) => (seesEvent(item, call) ? { cursor: item.id, item } : []));
    const { items, next } = pageOf(seen, limit);
    return { events: items, next: next ?? (read.length === window.rows ? String(read.at(-1)?.id) : null) };
  },
} satisfies Partial<Handlers>;

/** Refuses an id that names nothing, which would otherwise look like an empty list. */
function swarmOf(swarm: string | undefined, card: string | undefined, { store }: Call): string | undefined {
  const implied = card === undefined ? undefined : store.cards.get(card).swarmId;
  return swarm === undefined ? implied : store.swarms.get(swarm).id;
}

/** Asks for one row more than the page holds, to learn whether another page follows. */
function windowOf(cursor: string | undefined, limit: number | undefined) {
  return { cursor: cursor === undefined ? undefined : Number(cursor), rows: limit && limit + 1 };
}

function pageOf<Item>(rows: { cursor: number; item: Item }[], limit = rows.length) {
  const items = rows.slice(0, limit).map(({ item }) => item);
  return { items, next: rows.length > limit ? String(rows[limit - 1]?.cursor) : null };
}
