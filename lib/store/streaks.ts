import type { Database } from "../../db/connection";
import { failureStreaks as streaks } from "../../db/schema";
import type { FailureStreak } from "../board/profile-health";
import { keyedQueries } from "./statements";

export function streakQueries(db: Database) {
  const all = db.select().from(streaks).prepare();
  return { ...keyedQueries(db, streaks, streaks.profile), all: (): FailureStreak[] => all.all() };
}
