import type { Database } from "../../../db/connection";
import { schedules } from "../../../db/schema";
import type { Schedule } from "../../board/schedule";
import { keyedQueries } from "../statements";

export function scheduleQueries(db: Database) {
  const all = db.select().from(schedules).orderBy(schedules.name).prepare();
  return { ...keyedQueries(db, schedules, schedules.name), all: (): Schedule[] => all.all() };
}
