import { isDeepStrictEqual } from "node:util";
import { SIZES } from "../../board/limits";
import type { Phase } from "../../board/phase";
import { refuse } from "../../board/refusal";
import { plannedPhase } from "../../plan/export";
import { phaseOf } from "../../plan/records";
import type { GraphWriter, Transaction } from "../../store/transaction";
import type { Call, Handlers } from "../call";
import { changeSwarm } from "../swarms";
import { keepPhasesInTrash } from "../trash";
import { phaseVersion, requireSeen } from "../versions";
import { reshape, withChanges } from "./reshape";

const FIXED_ONCE_OPEN = ["need", "barrier", "approve", "onFailure", "position"] as const;

export const phaseEditors = {
  addPhase: ({ id, ...planned }, call) =>
    changeSwarm(id, call, (tx, swarm) => {
      const phases = tx.store.phases.ofSwarm(id);
      if (swarm.loose) refuse("A loose card stands alone, and has no phases.");
      if (phases.length >= SIZES.phasesPerSwarm) refuse(`A swarm holds ${SIZES.phasesPerSwarm} phases. Start another.`);
      let number = phases.length + 1;
      const taken = new Set([...phases.map(({ name }) => name), ...tx.store.trash.namesFrom(id)]);
      while (taken.has(`Phase ${number}`)) number++;
      const phase = phaseOf({ ...planned, name: planned.name ?? `Phase ${number}` }, id, phases.length);
      reshape(tx, id, { phase: phase.name }, (graph) => graph.phases.insert(phase));
    }),

  editPhase: ({ id, unset, seen, position, ...changes }, call) =>
    changePhase(id, call, (tx, phase, phases) => {
      requireSeen(seen, phaseVersion(phase), `The phase "${phase.name}"`);
      const planned = withChanges(plannedPhase(phase, []), changes, unset);
      const { approvedAt, openedAt, satisfiedAt } = phase;
      const settings = phaseOf(
        { ...planned, name: planned.name ?? phase.name },
        phase.swarmId,
        Math.min(position ?? phase.position, phases.length - 1),
      );
      const next = { ...settings, id, approvedAt: settings.approve ? approvedAt : null, openedAt, satisfiedAt };
      const fixed = openedAt !== null && FIXED_ONCE_OPEN.find((key) => next[key] !== phase[key]);
      if (fixed) refuse(`The phase "${phase.name}" has opened, so its "${fixed}" can no longer change.`);
      const overtaken = next.position < phase.position && phases[next.position];
      if (overtaken && overtaken.openedAt !== null)
        refuse(`The phase "${overtaken.name}" has opened, so no other can go ahead of it.`);
      if (isDeepStrictEqual(next, { ...phase, workers: next.workers })) return tx.limitPhase(next);
      const order = phases.toSpliced(phase.position, 1).toSpliced(next.position, 0, next);
      reshape(tx, phase.swarmId, { phase: phase.name }, (graph) => arrange(graph, order));
    }),

  deletePhase: ({ id }, call) =>
    changePhase(id, call, (tx, phase, phases) => {
      if (phases.length === 1) refuse("A swarm needs at least one phase.");
      if (tx.store.cards.ofSwarm(phase.swarmId).some(({ phaseId }) => phaseId === id)) {
        refuse(`The phase "${phase.name}" has cards. Move or delete them first.`);
      }
      reshape(tx, phase.swarmId, { phase: phase.name }, (graph) => {
        keepPhasesInTrash(tx, phase.swarmId, phases, new Set([id]));
        graph.phases.remove(id);
        arrange(graph, phases.toSpliced(phase.position, 1));
      });
    }),
} satisfies Partial<Handlers>;

function changePhase(id: string, call: Call, work: (tx: Transaction, phase: Phase, phases: Phase[]) => void) {
  const { swarmId } = call.store.phases.get(id);
  return changeSwarm(swarmId, call, (tx) => work(tx, tx.store.phases.get(id), tx.store.phases.ofSwarm(swarmId)));
}

export function arrange(graph: GraphWriter, phases: Phase[]): void {
  for (const [position, phase] of phases.entries()) graph.phases.update({ ...phase, position });
}
