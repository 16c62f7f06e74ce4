import { and, isNull, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { dailySpending as spending, tokens } from "../../db/schema";
import type { Spending } from "../board/budget";
import type { Actor } from "../board/event";
import type { Token } from "../board/token";
import { everyColumn, matches } from "./placeholders";
import { finder, inserter, updater } from "./statements";

export function tokenQueries(db: Database) {
  const all = db.select().from(tokens).orderBy(sql`rowid`).prepare();
  const byName = finder(db, tokens, tokens.name);
  const byHash = db
    .select()
    .from(tokens)
    .where(and(matches(tokens.hash, "hash"), isNull(tokens.revokedAt)))
    .prepare();
  const update = updater(db, tokens, matches(tokens.name, "name"), ["hash", "linkExpiresAt", "revokedAt", "doubted"]);
  const spent = db
    .select({ tokens: spending.tokens, usd: spending.usd })
    .from(spending)
    .where(and(matches(spending.name, "name"), matches(spending.day, "day")))
    .prepare();
  const charge = db
    .insert(spending)
    .values(everyColumn(spending))
    .onConflictDoUpdate({
      target: [spending.name, spending.day],
      set: { tokens: sql`${spending.tokens} + excluded.tokens`, usd: sql`${spending.usd} + excluded.usd` },
    })
    .prepare();
  let updates = 0;
  return {
    /** Rises whenever a token may have been revoked. */
    updates: () => updates,
    all: (): Token[] => all.all(),
    find: byName,
    findUnrevokedByHash: (hash: string): Token | undefined => byHash.get({ hash }),
    /** Nothing for the home's owner, a run, a schedule or the dispatcher. */
    ofActor({ name, role }: Actor): Token | undefined {
      const token = byName(name);
      return token?.role === role ? token : undefined;
    },
    insert: inserter(db, tokens),
    update(token: Token): void {
      updates++;
      update(token);
    },
    spentOn: (name: string, day: number): Spending => spent.get({ name, day }) ?? { tokens: 0, usd: 0 },
    updateSpending: (name: string, day: number, amount: Spending) => void charge.run({ name, day, ...amount }),
  };
}
