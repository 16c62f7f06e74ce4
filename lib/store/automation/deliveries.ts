import { and, desc, eq, isNotNull, sql } from "drizzle-orm";
import type { Database } from "../../../db/connection";
import { deliveries } from "../../../db/schema";
import type { Delivery } from "../../board/webhook";
import { found } from "../found";
import { given, matches } from "../placeholders";
import { finder, inserter, updater } from "../statements";
import { type Paging, pageOf } from "./history";

interface DeliveryFilter extends Paging {
  webhook?: string;
  state?: Delivery["state"];
}

export function deliveryQueries(db: Database) {
  const isPending = isNotNull(deliveries.nextAt);
  const byId = finder(db, deliveries, deliveries.id);
  const page = db
    .select({ row: deliveries, place: sql<number>`rowid` })
    .from(deliveries)
    .where(
      and(
        eq(deliveries.webhook, sql`coalesce(${given("webhook")}, ${deliveries.webhook})`),
        eq(deliveries.state, sql`coalesce(${given("state")}, ${deliveries.state})`),
        sql`rowid < ${given("before")}`,
      ),
    )
    .orderBy(desc(sql`rowid`))
    .limit(given("limit"))
    .prepare();
  const awaited = db.selectDistinct({ webhook: deliveries.webhook }).from(deliveries).where(isPending).prepare();
  const next = db
    .select()
    .from(deliveries)
    .where(and(matches(deliveries.webhook, "webhook"), isPending))
    .orderBy(deliveries.nextAt, sql`rowid`)
    .limit(1)
    .prepare();
  return {
    get: (id: string): Delivery => found(byId(id), "delivery", id),
    list: ({ webhook, state, ...paging }: DeliveryFilter) =>
      pageOf<Delivery>(paging, (bounds) => page.all({ webhook: webhook ?? null, state: state ?? null, ...bounds })),
    /** For each webhook, the pending delivery that is due first. */
    nextOfEach: (): Delivery[] => awaited.all().flatMap((row) => next.get(row) ?? []),
    insert: inserter(db, deliveries),
    update: updater(db, deliveries, matches(deliveries.id, "id"), ["state", "tries", "error", "triedAt", "nextAt"]),
  };
}
