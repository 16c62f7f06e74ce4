import type { Card } from "../board/card";
import type { Plan } from "../board/plan";
import { planOf } from "../plan/export";
import type { SwarmRecords } from "../plan/records";
import type { Store } from "./store";

export function readRecords(id: string, { swarms, graphs, cards }: Store): SwarmRecords {
  const { phases, dependencies } = graphs.get(id);
  return { swarm: swarms.get(id), phases, cards: cards.ofSwarm(id), dependencies };
}

export function exportPlan(id: string, store: Store): Plan {
  return planOf(readRecords(id, store), cameDone);
}

/** Whether its plan gave it as finished. */
export function cameDone({ status, endedAt }: Card): boolean {
  return status === "done" && endedAt === null;
}
