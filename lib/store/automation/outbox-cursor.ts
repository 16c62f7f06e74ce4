import type { Database } from "../../../db/connection";
import { outboxCursor } from "../../../db/schema";
import { everyColumn } from "../placeholders";

export function outboxCursorQueries(db: Database) {
  const only = db.select().from(outboxCursor).prepare();
  const clear = db.delete(outboxCursor).prepare();
  const insert = db.insert(outboxCursor).values(everyColumn(outboxCursor)).prepare();
  return {
    get: () => only.get()?.eventId,
    save(eventId: number | undefined): void {
      clear.run();
      if (eventId !== undefined) insert.run({ eventId });
    },
  };
}
