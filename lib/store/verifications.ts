import type { Database } from "../../db/connection";
import { verifications } from "../../db/schema";
import type { Verification } from "../board/verification";
import { everyColumn, matches } from "./placeholders";

export function verificationQueries(db: Database) {
  const { id, cardId, kind, by, passed, text, runId, at } = verifications;
  const byCard = db
    .select({ kind, by, passed, text, runId, at })
    .from(verifications)
    .where(matches(cardId, "id"))
    .orderBy(id)
    .prepare();
  const insert = db.insert(verifications).values(everyColumn(verifications)).prepare();
  return {
    ofCard: (id: string): Verification[] => byCard.all({ id }),
    insert: (cardId: string, verification: Verification) => void insert.run({ ...verification, cardId, id: null }),
  };
}
