import type { Card } from "../board/card";
import type { Plan } from "../board/plan";
import { planOf } from "../plan/export";
import type { SwarmRecords } from "../plan/records";
import type { Store } from "./store";

export function readRecords(id: string, { swarms, phases, graphs, cards }: Store): SwarmRecords {
  return {
    swarm: swarms.get(id),
    phases: phases.ofSwarm(id),
    cards: cards.ofSwarm(id),
    dependencies: graphs.dependenciesOf(id),
  };
}

export function exportPlan(id: string, store: Store): Plan {
  return planOf(readRecords(id, store), cameDone);
}

/** Whether its plan gave it as finished. */
export function cameDone({ status, endedAt }: Card): boolean {
  return status === "done" && endedAt === null;
}
