import type { Database } from "../../db/connection";
import { verifications } from "../../db/schema";
import type { Verification } from "../board/verification";
import { matches } from "./placeholders";
import { inserter } from "./statements";

export function verificationQueries(db: Database) {
  const { id, cardId, kind, by, passed, text, runId, commit, at } = verifications;
  const byCard = db
    .select({ kind, by, passed, text, runId, commit, at })
    .from(verifications)
    .where(matches(cardId, "id"))
    .orderBy(id)
    .prepare();
  const insert = inserter(db, verifications);
  return {
    ofCard: (id: string): Verification[] => byCard.all({ id }),
    insert: (cardId: string, verification: Verification) => void insert({ ...verification, cardId }),
  };
}
