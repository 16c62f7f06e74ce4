import type { Database } from "../../../db/connection";
import { schedules } from "../../../db/schema";
import type { Schedule } from "../../board/schedule";
import { columns, everyColumn, matches } from "../placeholders";

export function scheduleQueries(db: Database) {
  const hasName = matches(schedules.name, "name");
  const all = db.select().from(schedules).orderBy(schedules.name).prepare();
  const byName = db.select().from(schedules).where(hasName).prepare();
  const save = db
    .insert(schedules)
    .values(everyColumn(schedules))
    .onConflictDoUpdate({
      target: schedules.name,
      set: columns("plan", "cron", "timeZone", "inputs", "overlap", "missed", "paused", "nextAt", "reckonedAt"),
    })
    .prepare();
  const remove = db.delete(schedules).where(hasName).prepare();
  return {
    all: (): Schedule[] => all.all(),
    find: (name: string): Schedule | undefined => byName.get({ name }),
    save: (schedule: Schedule) => void save.run({ ...schedule }),
    remove: (name: string) => void remove.run({ name }),
  };
}
