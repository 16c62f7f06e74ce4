import { DISPATCHER } from "../../board/event";
import type { Services } from "../../operations/call";
import type { Chore } from "../../system/repeat";
import { pruneFor } from "./retention-handlers";

/** Time to start up, or to see a typo in the config and undo it. */
export const FIRST_AFTER_MS = 10 * 60_000;
export const EVERY_MS = 6 * 3600_000;

/** Applies the config's `retention`, from a while after it is first seen. */
export function retain(services: Services, signal: AbortSignal): Chore {
  const { config, clock } = services;
  let seen = "";
  let dueAt = 0;
  return async () => {
    const ages = config.current.retention ?? {};
    if (JSON.stringify(ages) !== seen) {
      seen = JSON.stringify(ages);
      dueAt = clock.now() + FIRST_AFTER_MS;
    }
    if (Object.keys(ages).length === 0) return undefined;
    if (clock.now() < dueAt) return dueAt;
    dueAt = clock.now() + EVERY_MS;
    await pruneFor({ ...services, actor: DISPATCHER, signal }, ages, false);
    return dueAt;
  };
}
