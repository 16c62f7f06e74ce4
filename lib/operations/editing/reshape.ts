import type { Event } from "../../board/event";
import { refuseFaults } from "../../board/refusal";
import { checkGraph } from "../../plan/check-graph";
import { planOf } from "../../plan/export";
import { layOut } from "../../plan/layout";
import type { SwarmRecords } from "../../plan/records";
import { readRecords } from "../../store/records";
import type { GraphWriter, Transaction } from "../../store/transaction";

/** Makes an edit, puts the cards in order, and refuses it whole if it makes a cycle. */
export function reshape(
  tx: Transaction,
  swarmId: string,
  data: Event["data"],
  edit: (graph: GraphWriter) => void,
): void {
  const graph = tx.editSwarm(swarmId, data);
  edit(graph);
  graph.cards.updatePositions(swarmId);
  requireSound(readRecords(swarmId, tx.store), true);
}

/** Checks a swarm as its plan would be. A card that is done holds nobody up, and nor does a barrier that has been passed. */
export function requireSound(records: SwarmRecords, draft: boolean): void {
  const done = new Set(records.cards.flatMap(({ id, status }) => (status === "done" ? id : [])));
  const phases = records.phases.map((phase) => (phase.openedAt === null ? phase : { ...phase, barrier: false }));
  const dependencies = records.dependencies.filter(({ cardId, afterId }) => !done.has(cardId) && !done.has(afterId));
  const faults = [...checkGraph(layOut(planOf({ ...records, phases, dependencies }, () => false)), draft)];
  refuseFaults(faults.map(({ message }) => ({ path: [], message })));
}

export function withChanges<Planned extends object>(
  planned: Planned,
  changes: Partial<Planned>,
  unset: string[] = [],
): Planned {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  return Object.fromEntries([...Object.entries(planned).filter(([key]) => !unset.includes(key)), ...given]) as Planned;
}
