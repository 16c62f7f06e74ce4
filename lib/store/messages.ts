import { and, eq, getTableColumns, gt, isNull, or, type SQL } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { cards, messages, runs } from "../../db/schema";
import type { Card } from "../board/card";
import type { Message } from "../board/message";
import type { Run } from "../board/run";
import { compileRead } from "./compile";
import { found } from "./found";
import { given, isSet } from "./placeholders";
import { inserter, updater } from "./statements";

export type Party = Pick<Card, "id" | "key" | "title" | "status" | "swarmId" | "profile">;

/** A message with the cards at its two ends. */
export type Correspondence = Message & { from: Party; to: Party };

export function messageQueries(db: Database) {
  const [sender, recipient] = [alias(cards, "sender"), alias(cards, "recipient")];
  const party = <Table extends typeof sender | typeof recipient>(table: Table) => {
    const { id, key, title, status, swarmId, profile } = table;
    return { id, key, title, status, swarmId, profile };
  };
  const listed = (scope: SQL | undefined) =>
    db
      .select({ ...getTableColumns(messages), from: party(sender), to: party(recipient) })
      .from(messages)
      .innerJoin(sender, eq(sender.id, messages.fromId))
      .innerJoin(recipient, eq(recipient.id, messages.toId))
      .where(scope)
      .orderBy(messages.id);
  const hasId = eq(messages.id, given("id"));
  const [isFrom, isTo] = [eq(messages.fromId, given("id")), eq(messages.toId, given("id"))];
  const byId = listed(hasId).prepare();
  const sent = listed(isFrom).prepare();
  const received = listed(isTo).prepare();
  const bothWays = listed(or(isFrom, isTo)).prepare();
  const bySwarm = listed(and(eq(messages.swarmId, given("id")), gt(messages.id, given("after"))))
    .limit(given("limit"))
    .prepare();
  const waiting = compileRead(db, getTableColumns(runs), (select) =>
    select
      .from(messages)
      .innerJoin(runs, and(eq(runs.cardId, messages.fromId), isNull(runs.outcome), isSet(runs.awaits)))
      .where(isTo),
  );
  const deliver = updater(db, messages, and(hasId, isNull(messages.deliveredAt)), ["deliveredAt"]);
  return {
    get: (id: number): Correspondence => found(byId.get({ id }), "message", String(id)),
    from: (id: string): Correspondence[] => sent.all({ id }),
    to: (id: string): Correspondence[] => received.all({ id }),
    ofCard: (id: string): Correspondence[] => bothWays.all({ id }),
    /** To SQLite, a negative limit is none. */
    ofSwarm: (id: string, after = 0, limit = -1): Correspondence[] => bySwarm.all({ id, after, limit }),
    /** The waiting runs of the cards that have written to this one. */
    waitingSendersTo: (id: string): Run[] => waiting.all({ id }),
    insert: inserter(db, messages),
    /** Returns false if it had been delivered before. */
    updateDelivered: (id: number, deliveredAt: number) => deliver({ id, deliveredAt }),
  };
}
