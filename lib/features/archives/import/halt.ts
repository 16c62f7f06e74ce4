import type { ArchivedSwarm } from "../../../board/archive";
import { hasEnded } from "../../../board/card";
import { concludeCard } from "../../../board/conclude";
import { isCommandAtWork } from "../../../board/cut-short";
import { builtInProfile } from "../../../board/profile";
import { isGoing, pauseSwarm } from "../../../board/swarm";
import { capacityOf } from "../../../config/policy";
import { nextAdvance } from "../../../scheduler/progress";
import { Scheduler } from "../../../scheduler/scheduler";
import { restartOf } from "../../../store/cut-short";
import { Transaction } from "../../../store/transaction";

const INTERRUPTED = { kind: "interrupted", reason: "It was running when its swarm was exported." } as const;

const UNCHECKED = "It was exported before its branch had been rebuilt or checked as a whole. A merge checks it first.";

/** Leaves the imported swarms so that nothing moves until a person says so. */
export function halt({ store, actor, now }: Transaction, swarms: ArchivedSwarm[]): void {
  // It is dated to the last that is known of the swarm, so that its time in the archive does not count as work.
  const afterLast = ({ events }: ArchivedSwarm) => new Transaction(store, actor, events.at(-1)?.at ?? now);
  for (const swarm of swarms) interrupt(afterLast(swarm), swarm);
  for (const swarm of swarms.filter(
    ({ finalCheck, rebuilding, cards }) =>
      finalCheck === "running" || rebuilding || (finalCheck && cards.every(({ status }) => hasEnded(status))),
  )) {
    const stored = store.swarms.get(swarm.id);
    const next = { ...stored, finalCheck: null, rebuilding: false, warnings: [...stored.warnings, UNCHECKED] };
    afterLast(swarm).changeSwarm({ next, type: "swarm.edited" });
  }

  // An archive's word that a swarm is over is not taken: a scheduler that can start nothing is asked.
  const judge = new Scheduler(capacityOf({}), { serves: () => false, awaitsClaim: () => false });
  judge.load(swarms.map(({ id }) => store.graphs.paged(id)));
  for (const swarm of swarms.filter(({ status }) => isGoing(status))) {
    const node = judge.graph.swarms.get(swarm.id);
    const isOver = (swarm.status === "done" || swarm.status === "failed") && node && !nextAdvance(node);
    if (!isOver) afterLast(swarm).changeSwarm(pauseSwarm({ ...store.swarms.get(swarm.id), status: "running" }));
  }
}

function interrupt(tx: Transaction, { runs, cards }: ArchivedSwarm): void {
  const { store, now } = tx;
  const live = runs.filter(({ outcome }) => outcome === null).map(({ id }) => store.runs.get(id));
  for (const run of live) tx.endRun(run, INTERRUPTED);
  for (const { id } of cards.filter(({ status }) => status === "running")) {
    const card = store.cards.get(id);
    const cut = live.find((run) => run.cardId === id && isCommandAtWork(run));
    const restart = cut && restartOf(card, store.swarms.get(card.swarmId), store);
    const profile = cut?.profile ?? builtInProfile("command");
    tx.changeCard(concludeCard(card, INTERRUPTED, { profile, worktree: null, restart, now }));
  }
}
