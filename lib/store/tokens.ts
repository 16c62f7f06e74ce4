import { and, isNull, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { dailySpending as spending, tokens } from "../../db/schema";
import type { Spending } from "../board/budget";
import type { Actor } from "../board/event";
import type { Token } from "../board/token";
import { columns, everyColumn, matches } from "./placeholders";

export function tokenQueries(db: Database) {
  const hasName = matches(tokens.name, "name");
  const all = db.select().from(tokens).orderBy(sql`rowid`).prepare();
  const byName = db.select().from(tokens).where(hasName).prepare();
  const byHash = db
    .select()
    .from(tokens)
    .where(and(matches(tokens.hash, "hash"), isNull(tokens.revokedAt)))
    .prepare();
  const insert = db.insert(tokens).values(everyColumn(tokens)).prepare();
  const update = db
    .update(tokens)
    .set(columns("hash", "linkExpiresAt", "revokedAt"))
    .where(hasName)
    .prepare();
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
    find: (name: string): Token | undefined => byName.get({ name }),
    findUnrevokedByHash: (hash: string): Token | undefined => byHash.get({ hash }),
    /** Nothing for the home's owner, a run, a schedule or the dispatcher. */
    ofActor({ name, role }: Actor): Token | undefined {
      const token = byName.get({ name });
      return token?.role === role ? token : undefined;
    },
    insert: (token: Token) => void insert.run({ ...token }),
    update(token: Token): void {
      updates++;
      update.run({ ...token });
    },
    spentOn: (name: string, day: number): Spending => spent.get({ name, day }) ?? { tokens: 0, usd: 0 },
    charge: (name: string, day: number, amount: Spending) => void charge.run({ name, day, ...amount }),
  };
}
