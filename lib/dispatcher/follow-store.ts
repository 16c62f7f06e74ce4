import { isResting } from "../board/profile-health";
import type { Capacity } from "../config/policy";
import type { Fact } from "../scheduler/facts";
import { Scheduler } from "../scheduler/scheduler";
import type { Store } from "../store/store";
import type { ReadAhead } from "./read-ahead";

/* How a scheduler is built from the database, and kept in step with it. */

export function schedulerOf(
  { streaks, graphs }: Store,
  capacity: Capacity,
  liveState: Scheduler["liveState"],
): Scheduler {
  const scheduler = new Scheduler(capacity, liveState);
  for (const { profile } of streaks.all().filter(isResting)) scheduler.setResting(profile, true);
  scheduler.load(graphs.scheduled());
  return scheduler;
}

/** The facts are those of one change, which the database has already. A swarm that was reshaped is read again, and no other. */
export function tell(scheduler: Scheduler, facts: Fact[], { graphs }: Store, readAhead: ReadAhead): void {
  const reread = reshapedBy(facts);
  for (const id of reread) {
    const graph = readAhead.take(id);
    if (!graphs.isScheduled(id)) scheduler.drop(id);
    else if (graph) scheduler.adopt(graph, []);
    else scheduler.load([graphs.paged(id)]);
  }
  for (const fact of facts) {
    if (fact.kind === "profile_changed") scheduler.setResting(fact.profile, fact.resting);
    else if (fact.kind === "swarm_reshaped" || reread.has(fact.swarmId)) continue;
    else if (fact.kind === "swarm_added" || scheduler.graph.swarms.has(fact.swarmId)) scheduler.apply(fact);
    else {
      // The scheduler lets go of a finished swarm, and a new card brings it back.
      scheduler.load([graphs.paged(fact.swarmId)]);
      reread.add(fact.swarmId);
    }
  }
}

export function reshapedBy(facts: Fact[]): Set<string> {
  return new Set(facts.flatMap((fact) => (fact.kind === "swarm_reshaped" ? fact.swarmId : [])));
}
