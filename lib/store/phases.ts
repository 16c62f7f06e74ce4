import { getTableColumns } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { phases } from "../../db/schema";
import type { Phase } from "../board/phase";
import { found } from "./found";
import { matches } from "./placeholders";
import type { RowCache } from "./row-cache";
import { inserter, lister, remover, updater } from "./statements";

export function phaseQueries(db: Database, cache: RowCache) {
  const byId = cache.finder(phases, phases.id);
  const { id, swarmId, ...changeable } = getTableColumns(phases);
  return {
    get: (id: string): Phase => found(byId(id), "phase", id),
    ofSwarm: lister(db, phases, swarmId, phases.position),
    insert: inserter(db, phases),
    update: updater(db, phases, matches(id, "id"), Object.keys(changeable) as (keyof typeof changeable)[]),
    remove: remover(db, phases, id),
  };
}
