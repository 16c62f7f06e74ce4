import { getTableColumns, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { attachments } from "../../db/schema";
import type { Attachment } from "../board/attachment";
import { everyColumn, matches } from "./placeholders";

export function attachmentQueries(db: Database) {
  const { cardId, ...shown } = getTableColumns(attachments);
  const byCard = db.select(shown).from(attachments).where(matches(cardId, "id")).orderBy(sql`rowid`).prepare();
  const insert = db.insert(attachments).values(everyColumn(attachments)).prepare();
  const remove = db.delete(attachments).where(matches(attachments.id, "id")).prepare();
  return {
    ofCard: (id: string): Attachment[] => byCard.all({ id }),
    insert: (cardId: string, attachment: Attachment) => void insert.run({ ...attachment, cardId }),
    remove: (id: string) => void remove.run({ id }),
  };
}
