import { reckon } from "../../board/cron";
import { EXPERIMENT_BOARD } from "../../board/experiment";
import { SIZES } from "../../board/limits";
import type { Phase } from "../../board/phase";
import { Refusal, refuse, refuseFaults } from "../../board/refusal";
import { checkValues } from "../../board/saved-plan";
import type { Remnant, TrashEntry } from "../../board/trash";
import type { Call } from "../../operations/call";
import { arrange } from "../../operations/editing/phases";
import { reshape } from "../../operations/editing/reshape";
import { attach, requireRoom } from "../../operations/files";
import { restartRetention } from "../../operations/shelf";
import { inHome } from "../../operations/trash";
import { found } from "../../store/found";
import type { Transaction } from "../../store/transaction";
import { putPlan } from "../saved-plans/save-plan";
import { makeWayFor, putSchedule } from "../schedules/handlers";
import { putTemplate } from "../templates/handlers";
import { indexIn, refuseWithout } from "./fit";
import { restoreCard } from "./restore-card";

/** Brings a thing back whole, or refuses and changes nothing. Returns warnings. */
export function restore(tx: Transaction, id: string, call: Call): string[] {
  const { remnant, ...entry } = found(tx.store.trash.find(id), "entry of the trash", id);
  try {
    const warnings = putBack(tx, remnant, entry, call);
    tx.write.trash.remove(id);
    if (entry.swarmId !== null) restartRetention(tx, [entry.swarmId]);
    return warnings;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(`The ${entry.kind} "${entry.name}" cannot come back. ${error.message}`);
  }
}

function putBack(tx: Transaction, remnant: Remnant, entry: TrashEntry, call: Call): string[] {
  const { store } = tx;
  const { name } = entry;
  switch (remnant.kind) {
    case "card":
      return restoreCard(tx, remnant, entry, call);
    case "phase":
      restorePhase(tx, remnant.phase, entry);
      return [];
    case "attachment": {
      const cardId = entry.holder ?? "";
      const card = store.cards.find(cardId) ?? refuseWithout("Its card", cardId, store);
      requireRoom(cardId, store);
      const files = store.attachments.ofCard(cardId);
      attach(tx, card, inHome(remnant.attachment, call.home), files.slice(indexIn(files, entry, store)));
      return [];
    }
    case "schedule": {
      const { schedule, belongings } = remnant;
      requireFreeName(store.schedules.find(name), entry);
      const plan = store.savedPlans.find(schedule.plan);
      if (!plan) refuse(`Its plan "${schedule.plan}" has been deleted. Bring that back first, or save another.`);
      refuseFaults([...checkValues(plan.inputs, schedule.inputs)]);
      const { paused } = makeWayFor(tx, name) ?? schedule;
      // The times that passed while it was deleted were not missed.
      putSchedule(tx, reckon({ ...schedule, paused }, tx.now), call);
      tx.write.belongings.ofSchedule.insert(belongings);
      return [];
    }
    case "plan":
      requireFreeName(store.savedPlans.find(name), entry);
      return putPlan(tx, remnant.plan).warnings;
    case "template":
      requireFreeName(store.templates.find(name), entry);
      putTemplate(tx, remnant.template);
      return [];
    case "experiment": {
      const { id, status } = store.experiments.get(entry.id);
      tx.record("experiment.changed", null, null, { id, status, board: EXPERIMENT_BOARD });
      return status === "paused" ? ["It is paused. Resume it to go on."] : [];
    }
  }
}

/** Restoring a replaced thing swaps it with the one that replaced it. */
function requireFreeName(holder: object | undefined, { kind, replaced }: TrashEntry): void {
  if (holder && !replaced) refuse(`Another ${kind} has its name now. Delete that one first.`);
}

function restorePhase(tx: Transaction, kept: Phase, entry: TrashEntry): void {
  const { swarmId, name } = kept;
  const phases = tx.store.phases.ofSwarm(swarmId);
  if (phases.length >= SIZES.phasesPerSwarm) refuse(`A swarm holds ${SIZES.phasesPerSwarm} phases. Delete one first.`);
  if (phases.some((each) => each.name === name)) refuse("Another phase has its name now. Rename that one first.");
  const at = indexIn(phases, entry, tx.store);
  // Phases open in order, so those that have opened must stay ahead of those that have not.
  const phase = phases[at - 1]?.openedAt === null ? { ...kept, openedAt: null } : kept;
  const next = phases[at];
  if (phase.openedAt === null && next && next.openedAt !== null)
    refuse(`The phase "${next.name}" has opened since, so no other can go ahead of it. Add a phase instead.`);
  reshape(tx, swarmId, { phase: name, restored: true }, (graph) => {
    graph.phases.insert(phase);
    arrange(graph, phases.toSpliced(at, 0, phase));
  });
}
