import {
  and,
  count,
  desc,
  eq,
  getTableColumns,
  gte,
  inArray,
  isNotNull,
  isNull,
  max,
  ne,
  notInArray,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, phases } from "../../db/schema";
import { type Card, type CardProgress, CLEAN_SLATE, hasEnded } from "../board/card";
import { compileRead } from "./compile";
import { found } from "./found";
import { given, isSet, matches } from "./placeholders";
import type { RowCache } from "./row-cache";
import { inserter, lister, remover, updater } from "./statements";

const PROGRESS = [
  "status",
  "step",
  "role",
  "rounds",
  "conflict",
  "flags",
  "dropped",
  "priority",
  "failures",
  "forgiven",
  "budgetTokens",
  "budgetUsd",
  ...Object.keys(CLEAN_SLATE),
] as (keyof CardProgress)[];

export function cardQueries(db: Database, cache: RowCache) {
  const inSwarm = matches(cards.swarmId, "swarmId");
  const named = and(inSwarm, isNull(cards.parentId));
  // Every write but `update` sets the position.
  const { find, keep } = cache.keeper(cards, cards.id, "update of position");
  const hasId = matches(cards.id, "id");
  const updateProgress = updater(db, cards, hasId, PROGRESS);
  const byKey = db
    .select()
    .from(cards)
    .where(and(named, matches(cards.key, "key")))
    .prepare();
  const statusOf = compileRead(db, { status: cards.status }, (select) => select.from(cards).where(hasId));
  const byParent = compileRead(db, { id: cards.id }, (select) =>
    select.from(cards).where(matches(cards.parentId, "id")),
  );
  const children = db.select({ count: count() }).from(cards).where(matches(cards.parentId, "id")).prepare();
  const keys = db.select({ key: cards.key }).from(cards).where(named).prepare();
  const last = db
    .select({ position: cards.position })
    .from(cards)
    .where(inSwarm)
    .orderBy(desc(cards.position))
    .prepare();
  const byAgents = db
    .select({ count: count() })
    .from(cards)
    .where(and(inSwarm, sql`${cards.byAgent}`))
    .prepare();
  // Grouping would sort every card. The ways come in the order of their first cards, so each search goes on from the last.
  const way = sql<string>`json_array(${cards.profile}, ${cards.bestOf}, ${cards.model}, ${cards.review}, ${isNull(cards.budgetUsd)})`;
  const ways = db.selectDistinct({ way }).from(cards).where(inSwarm).orderBy(cards.position).prepare();
  const firstWith = db
    .select()
    .from(cards)
    .where(and(inSwarm, gte(cards.position, given("from")), matches(way, "way")))
    .orderBy(cards.position)
    .prepare();
  const flagged = db
    .select()
    .from(cards)
    .where(and(inSwarm, isSet(cards.flags)))
    .orderBy(cards.endedAt)
    .prepare();
  const checkUses = db
    .selectDistinct({ check: cards.check, profile: cards.profile })
    .from(cards)
    .where(inSwarm)
    .prepare();
  const lastDone = db
    .select({ at: max(cards.endedAt) })
    .from(cards)
    .where(and(inSwarm, eq(cards.status, "done")))
    .prepare();
  const { id: _, ...changeable } = getTableColumns(cards);
  const { id, parentId, key, title, status } = cards;
  const isKin = or(eq(id, given("parentId")), sql`${parentId} is ${given("parentId")}`, eq(parentId, given("id")));
  const kin = db
    .select({ id, parentId, key, title, status })
    .from(cards)
    .where(and(inSwarm, ne(id, given("id")), isKin))
    .orderBy(cards.position)
    .prepare();
  const inPlanOrder = db
    .select({ id })
    .from(cards)
    .innerJoin(phases, eq(phases.id, cards.phaseId))
    .where(inSwarm)
    // Children keep to the end, because each must come after its parent.
    .orderBy(isNotNull(parentId), sql`iif(${parentId} is null, ${phases.position}, 0)`, cards.position)
    .prepare();
  const inOrder = db.$client
    .prepare<[string], string>("select id from cards where swarm_id = ? order by position")
    .pluck();
  const renumber = db.$client.prepare(
    "update cards set position = place.key from json_each(?) as place where cards.id = place.value and position != place.key",
  );
  const listOf = (condition: SQL | undefined) => {
    const query = compileRead(db, getTableColumns(cards), (select) =>
      select.from(cards).where(and(inSwarm, condition)).orderBy(cards.position),
    );
    return (swarmId: string): Card[] => query.all({ swarmId });
  };
  return {
    find: (id: string): Card | undefined => find(id),
    /** Whether it has ended, or has been deleted. */
    isOver: (id: string): boolean => hasEnded(statusOf.get({ id })?.status ?? "cancelled"),
    get: (id: string): Card => found(find(id), "card", id),
    /** Itself, or the nearest card above it that has a workspace and a commit of its own. */
    rootOf(card: Card): Card {
      let root = card;
      while (root.parentId !== null && root.role === null) root = found(find(root.parentId), "card", root.parentId);
      return root;
    },
    findByKey: (swarmId: string, key: string): Card | undefined => byKey.get({ swarmId, key }),
    ofSwarm: lister(db, cards, cards.swarmId, cards.position),
    openIn: listOf(notInArray(status, ["done", "failed", "cancelled"])),
    lostIn: listOf(inArray(status, ["failed", "cancelled"])),
    /** Those that are put off, or blocked on a fault. */
    heldUpIn: listOf(or(and(eq(status, "queued"), isNotNull(cards.notBefore)), eq(cards.blockedOn, "attention"))),
    overSwarmsBudget: listOf(eq(cards.blockedOn, "swarm_budget")),
    /** One card for each way in which the swarm's are staffed. */
    samplesOf(swarmId: string): Card[] {
      const samples: Card[] = [];
      for (const { way } of ways.all({ swarmId })) {
        const first = firstWith.get({ swarmId, way, from: samples.at(-1)?.position ?? 0 });
        if (first) samples.push(first);
      }
      return samples;
    },
    /** In the order in which they ended. */
    withFlags: (swarmId: string): Card[] => flagged.all({ swarmId }),
    /** Each pairing of a check and a profile that its cards have. */
    checkUsesOf: (swarmId: string) => checkUses.all({ swarmId }),
    lastDoneAt: (swarmId: string) => lastDone.get({ swarmId })?.at ?? 0,
    childrenOf: lister(db, cards, cards.parentId, cards.position),
    childIdsOf: (id: string): string[] => byParent.all({ id }).map((child) => child.id),
    countChildren: (id: string): number => children.get({ id })?.count ?? 0,
    /** Its parent, its siblings and its children. */
    kinOf: ({ id, swarmId, parentId }: Card) => kin.all({ id, swarmId, parentId }),
    keysOf: (swarmId: string) => keys.all({ swarmId }).map(({ key }) => key),
    idsOf: (swarmId: string) => inOrder.all(swarmId),
    countByAgents: (swarmId: string) => byAgents.get({ swarmId })?.count ?? 0,
    nextPosition: (swarmId: string) => (last.get({ swarmId })?.position ?? -1) + 1,
    insert: inserter(db, cards),
    /** Unlike `update`, this writes what it is asked to do and where it stands too. */
    rewrite: updater(db, cards, hasId, Object.keys(changeable) as (keyof typeof changeable)[]),
    /** Numbers a swarm's cards from 0, phase by phase. */
    updatePositions(swarmId: string): void {
      renumber.run(JSON.stringify(inPlanOrder.all({ swarmId }).map((card) => card.id)));
    },
    remove: remover(db, cards, cards.id),
    update(card: Card): void {
      keep(card.id, updateProgress(card) && card.status === "running" ? card : undefined);
    },
  };
}
