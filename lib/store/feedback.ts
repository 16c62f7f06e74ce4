import { eq } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { feedback } from "../../db/schema";
import type { Actor } from "../board/event";
import { everyColumn, given } from "./placeholders";

export function feedbackQueries(db: Database) {
  const byCard = db
    .select()
    .from(feedback)
    .where(eq(feedback.cardId, given("id")))
    .orderBy(feedback.id)
    .prepare();
  const insert = db.insert(feedback).values(everyColumn(feedback)).prepare();
  return {
    ofCard: (id: string) => byCard.all({ id }).map(({ text }) => text),
    insert: (note: { cardId: string; actor: Actor; text: string; at: number }) =>
      void insert.run({ ...note, id: null }),
  };
}
