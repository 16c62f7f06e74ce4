import type { Run } from "../board/run";
import { hasBeenRevoked } from "../board/token";
import type { Store } from "../store/store";

/** Finds the run, live or ended, that has this token. There is none once the token that claimed the run is revoked. */
export function runWithToken(token: string, store: Store): Run | undefined {
  const run = store.runs.findByToken(token);
  return run && !hasBeenRevoked(store.runs.claimerOf(run.id)) ? run : undefined;
}
