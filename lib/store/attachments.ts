import { getTableColumns, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { attachments } from "../../db/schema";
import type { Attachment } from "../board/attachment";
import { compileRead } from "./compile";
import { matches } from "./placeholders";
import { inserter, remover } from "./statements";

export function attachmentQueries(db: Database) {
  const { cardId, ...shown } = getTableColumns(attachments);
  const byCard = compileRead(db, shown, (select) =>
    select.from(attachments).where(matches(cardId, "id")).orderBy(sql`rowid`),
  );
  const insert = inserter(db, attachments);
  return {
    ofCard: (id: string): Attachment[] => byCard.all({ id }),
    insert: (cardId: string, attachment: Attachment) => void insert({ ...attachment, cardId }),
    remove: remover(db, attachments, attachments.id),
  };
}
