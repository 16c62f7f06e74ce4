import { eq } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { verifications } from "../../db/schema";
import type { Verification } from "../board/verification";
import { everyColumn, given } from "./placeholders";

export function verificationQueries(db: Database) {
  const { id, cardId, kind, by, passed, text, runId, at } = verifications;
  const byCard = db
    .select({ kind, by, passed, text, runId, at })
    .from(verifications)
    .where(eq(cardId, given("id")))
    .orderBy(id)
    .prepare();
  const insert = db.insert(verifications).values(everyColumn(verifications)).prepare();
  return {
    ofCard: (id: string): Verification[] => byCard.all({ id }),
    insert: (cardId: string, verification: Verification) => void insert.run({ ...verification, cardId, id: null }),
  };
}
