import type { Database } from "../../../db/connection";

export function automationQueries(_db: Database) {
  return {};
}
