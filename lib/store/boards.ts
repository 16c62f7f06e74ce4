import { eq } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { boards } from "../../db/schema";
import type { Board } from "../board/board";
import { everyColumn } from "./placeholders";

export function boardQueries(db: Database) {
  const all = db.select().from(boards).orderBy(boards.createdAt, boards.name).prepare();
  const insert = db.insert(boards).values(everyColumn(boards)).onConflictDoNothing().prepare();
  return {
    all: (): Board[] => all.all(),
    /** Returns false if the name is taken. */
    insert: (board: Board) => insert.run(board).changes > 0,
    update: ({ name, dir, profile }: Board) =>
      void db.update(boards).set({ dir, profile }).where(eq(boards.name, name)).run(),
  };
}
