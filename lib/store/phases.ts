import { eq } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { phases } from "../../db/schema";
import type { Phase } from "../board/phase";
import { found } from "./found";
import { columns, everyColumn, given } from "./placeholders";

export function phaseQueries(db: Database) {
  const hasId = eq(phases.id, given("id"));
  const byId = db.select().from(phases).where(hasId).prepare();
  const bySwarm = db
    .select()
    .from(phases)
    .where(eq(phases.swarmId, given("id")))
    .orderBy(phases.position)
    .prepare();
  const insert = db.insert(phases).values(everyColumn(phases)).prepare();
  const { id: _, swarmId: __, ...changeable } = everyColumn(phases);
  const update = db
    .update(phases)
    .set(columns(...Object.keys(changeable)))
    .where(hasId)
    .prepare();
  const remove = db.delete(phases).where(hasId).prepare();
  return {
    remove: (id: string) => void remove.run({ id }),
    get: (id: string): Phase => found(byId.get({ id }), "phase", id),
    ofSwarm: (id: string): Phase[] => bySwarm.all({ id }),
    insert: (phase: Phase) => void insert.run({ ...phase }),
    update: (phase: Phase) => void update.run({ ...phase }),
  };
}
