import type { Database } from "../../db/connection";
import { policies } from "../../db/schema";
import type { Policy } from "../board/profile";
import { sha256 } from "../system/ids";
import { everyColumn } from "./placeholders";
import { finder } from "./statements";

export function policyQueries(db: Database) {
  const byId = finder(db, policies, policies.id);
  const insert = db.insert(policies).values(everyColumn(policies)).onConflictDoNothing().prepare();
  // Every start reads one, and none ever changes.
  const known = new Map<string | null, Policy | undefined>();
  return {
    get(id: string | null): Policy | undefined {
      if (!known.get(id)) known.set(id, byId(id)?.policy);
      return known.get(id);
    },
    /** Returns its id. */
    save(policy: Policy): string {
      const id = policyIdOf(policy);
      insert.run({ id, policy });
      return id;
    },
  };
}

export function policyIdOf(policy: Policy): string {
  return sha256(JSON.stringify(policy));
}
