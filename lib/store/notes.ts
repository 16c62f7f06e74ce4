import { eq } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, notes } from "../../db/schema";
import type { Note } from "../board/note";
import { matches } from "./placeholders";
import { inserter } from "./statements";

export function noteQueries(db: Database) {
  const { id, author, text, at } = notes;
  const bySwarm = db
    .select({ id, author, card: { id: cards.id, key: cards.key }, text, at })
    .from(notes)
    .leftJoin(cards, eq(cards.id, notes.cardId))
    .where(matches(notes.swarmId, "id"))
    .orderBy(id)
    .prepare();
  const insert = inserter(db, notes);
  return {
    ofSwarm: (id: string): Note[] => bySwarm.all({ id }),
    insert: (swarmId: string, { card, ...note }: Omit<Note, "id">) =>
      insert({ ...note, swarmId, cardId: card?.id ?? null }),
  };
}
