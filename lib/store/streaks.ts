import type { Database } from "../../db/connection";
import { failureStreaks as streaks } from "../../db/schema";
import type { FailureStreak } from "../board/profile-health";
import { columns, everyColumn, matches } from "./placeholders";

export function streakQueries(db: Database) {
  const ofProfile = matches(streaks.profile, "profile");
  const find = db.select().from(streaks).where(ofProfile).prepare();
  const all = db.select().from(streaks).prepare();
  const save = db
    .insert(streaks)
    .values(everyColumn(streaks))
    .onConflictDoUpdate({ target: streaks.profile, set: columns("cards", "error") })
    .prepare();
  const remove = db.delete(streaks).where(ofProfile).prepare();
  return {
    find: (profile: string): FailureStreak | undefined => find.get({ profile }),
    all: (): FailureStreak[] => all.all(),
    save: (streak: FailureStreak) => void save.run({ ...streak }),
    remove: (profile: string) => void remove.run({ profile }),
  };
}
