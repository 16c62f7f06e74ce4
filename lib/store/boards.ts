import type { Database } from "../../db/connection";
import { boards } from "../../db/schema";
import type { Board } from "../board/board";
import { everyColumn, matches } from "./placeholders";
import { updater } from "./statements";

export function boardQueries(db: Database) {
  const all = db.select().from(boards).orderBy(boards.createdAt, boards.name).prepare();
  const insert = db.insert(boards).values(everyColumn(boards)).onConflictDoNothing().prepare();
  return {
    all: (): Board[] => all.all(),
    /** Returns false if the name is taken. */
    insert: (board: Board) => insert.run(board).changes > 0,
    update: updater(db, boards, matches(boards.name, "name"), ["dir", "profile"]),
  };
}
