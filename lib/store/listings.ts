import { and, desc, eq, exists, gt, inArray, lt, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, events, handoffs, swarms } from "../../db/schema";
import type { Event } from "../board/event";
import type { Swarm } from "../board/swarm";
import type { Scope } from "../board/token";
import { HAS_HAPPENED } from "./events";
import { among, given } from "./placeholders";
import { isPublished } from "./staging";
import { swarmStanding } from "./standing";

/** The rows that follow the one at `cursor`. */
interface Window {
  cursor?: number;
  rows?: number;
}

interface SwarmFilter extends Window {
  board?: string;
  status?: string[];
  profile?: string;
  creator?: string;
  search?: string;
  shelved?: boolean;
  scope?: Scope;
}

interface CardFilter extends SwarmFilter {
  swarm?: string;
  parent?: string;
  loose: boolean;
}

interface EventFilter extends Window {
  swarm?: string;
  card?: string;
  type?: string[];
  actor?: string;
  newest?: boolean;
}

/** A row's cursor is its place in the order of creation, so that no page shifts when rows are added or change. */
export function listingQueries(db: Database) {
  // SQLite's own LIKE has wildcards, and knows the case of no letter beyond ASCII.
  db.$client.function("mentions", { varargs: true, deterministic: true }, (words, ...texts) =>
    Number(texts.some((text) => typeof text === "string" && text.toLowerCase().includes(String(words)))),
  );
  return { swarms: swarmListing(db), cards: cardListing(db), results: resultListing(db), events: eventListing(db) };
}

const creator = sql`${swarms.createdBy} ->> 'name'`;
const isOwn = sql`${creator} = ${given("ownName")} and ${swarms.createdBy} ->> 'role' = ${given("ownRole")}`;
const onShelf = equals(sql`(${swarms.shelvedAt} is not null)`, "shelved");
const ofSwarm = and(
  isPublished(swarms.id),
  onShelf,
  equals(swarms.board, "board"),
  equals(creator, "creator"),
  isAmong(swarms.board, "boards"),
);

function swarmListing(db: Database) {
  const cursor = sql<number>`${swarms}.rowid`;
  const hasCard = (condition: SQL) =>
    exists(
      db
        .select({ id: cards.id })
        .from(cards)
        .where(and(eq(cards.swarmId, swarms.id), condition)),
    );
  const matches = and(
    eq(swarms.loose, false),
    ofSwarm,
    or(isAmong(swarms.status, "status"), among(swarmStanding(db), "status")),
    ifGiven("cursor", lt(cursor, given("cursor"))),
    ifGiven("profile", hasCard(eq(cards.profile, given("profile")))),
    ifGiven("profiles", or(isOwn, hasCard(among(cards.profile, "profiles")))),
    mentions(swarms.title, swarms.goal),
  );
  const query = db
    .select({ cursor, item: swarms })
    .from(swarms)
    .where(matches)
    .orderBy(desc(cursor))
    .limit(given("rows"))
    .prepare();
  return (filter: SwarmFilter): { cursor: number; item: Swarm }[] => query.all(valuesOf(filter));
}

function cardListing(db: Database) {
  const cursor = sql<number>`${cards}.rowid`;
  const summary = db.select({ summary: handoffs.summary }).from(handoffs).where(eq(handoffs.cardId, cards.id));
  const matches = and(
    ofSwarm,
    ifGiven("loose", eq(swarms.loose, true)),
    equals(cards.parentId, "parent"),
    equals(cards.profile, "profile"),
    isAmong(cards.status, "status"),
    ifGiven("profiles", or(isOwn, among(cards.profile, "profiles"))),
    gt(cursor, sql`coalesce(${given("cursor")}, 0)`),
    mentions(cards.key, cards.title, cards.prompt, cards.command, cards.detail, summary),
  );
  // SQLite uses no index for a condition that may be absent, so the usual starting points have a query each.
  const within = (start?: SQL) =>
    db
      .select({ cursor, item: cards.id })
      .from(cards)
      .innerJoin(swarms, eq(swarms.id, cards.swarmId))
      .where(and(start, matches))
      .orderBy(cursor)
      .limit(given("rows"))
      .prepare();
  const ofAll = within();
  const inSwarm = within(eq(cards.swarmId, given("swarm")));
  const ofLoose = within(
    inArray(cards.swarmId, db.select({ id: swarms.id }).from(swarms).where(eq(swarms.loose, true))),
  );
  return (filter: CardFilter): { cursor: number; item: string }[] => {
    const { swarm, parent = null, loose } = filter;
    const query = swarm !== undefined ? inSwarm : loose ? ofLoose : ofAll;
    return query.all({ ...valuesOf(filter), swarm, parent, loose: loose ? 1 : null });
  };
}

function resultListing(db: Database) {
  const data = sql`nullif(${handoffs.data}, 'null')`;
  const query = db
    .select({ id: cards.id, swarmId: cards.swarmId, profile: cards.profile })
    .from(cards)
    .leftJoin(handoffs, and(eq(handoffs.cardId, cards.id), eq(cards.status, "done")))
    .where(and(eq(cards.swarmId, given("swarm")), mentions(handoffs.summary, data, cards.detail)))
    .orderBy(cards.position)
    .prepare();
  return (swarm: string, search: string) => query.all({ swarm, search: search.toLowerCase() });
}

function eventListing(db: Database) {
  const matches = and(
    HAS_HAPPENED,
    equals(events.cardId, "card"),
    isAmong(events.type, "type"),
    equals(sql`${events.actor} ->> 'name'`, "actor"),
  );
  const within = (start?: SQL) => {
    const query = (beyond: SQL, order: SQL) =>
      db
        .select()
        .from(events)
        .where(and(start, beyond, matches))
        .orderBy(order)
        .limit(given("rows"))
        .prepare();
    return {
      forwards: query(gt(events.id, given("cursor")), sql`${events.id}`),
      backwards: query(lt(events.id, given("cursor")), desc(events.id)),
    };
  };
  const [ofAll, inSwarm] = [within(), within(eq(events.swarmId, given("swarm")))];
  return ({ swarm, card, type, actor, newest, cursor, rows }: EventFilter): Event[] => {
    const query = (swarm === undefined ? ofAll : inSwarm)[newest ? "backwards" : "forwards"];
    return query.all({
      swarm,
      card: card ?? null,
      type: asJson(type),
      actor: actor ?? null,
      rows,
      cursor: cursor ?? (newest ? Number.MAX_SAFE_INTEGER : 0),
    });
  };
}

function valuesOf({ board, status, profile, creator, search, shelved, scope, cursor, rows }: SwarmFilter) {
  return {
    board: board ?? null,
    status: asJson(status),
    profile: profile ?? null,
    creator: creator ?? null,
    search: search?.toLowerCase() ?? null,
    shelved: shelved === undefined ? null : Number(shelved),
    boards: asJson(scope?.boards),
    profiles: asJson(scope?.profiles),
    ownName: scope?.name ?? null,
    ownRole: scope?.role ?? null,
    cursor: cursor ?? null,
    rows: rows ?? -1,
  };
}

function asJson(list: string[] | null | undefined): string | null {
  return list ? JSON.stringify(list) : null;
}

function ifGiven(name: string, condition: SQL | undefined): SQL {
  return sql`(${given(name)} is null or ${condition})`;
}

function equals(value: SQLWrapper, name: string): SQL {
  return ifGiven(name, sql`${value} = ${given(name)}`);
}

function isAmong(value: SQLWrapper, name: string): SQL {
  return ifGiven(name, among(value, name));
}

function mentions(...texts: SQLWrapper[]): SQL {
  return ifGiven("search", sql`mentions(${given("search")}, ${sql.join(texts, sql`, `)})`);
}
