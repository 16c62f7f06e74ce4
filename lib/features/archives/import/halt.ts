import type { ArchivedSwarm } from "../../../board/archive";
import { hasEnded } from "../../../board/card";
import { concludeCard } from "../../../board/conclude";
import { isCommandAtWork } from "../../../board/cut-short";
import { builtInProfile } from "../../../board/profile";
import { isGoing, pauseSwarm } from "../../../board/swarm";
import { capacityOf } from "../../../config/policy";
import type { PagedGraph } from "../../../scheduler/facts";
import { nextAdvance } from "../../../scheduler/progress";
import { Scheduler } from "../../../scheduler/scheduler";
import { restartOf } from "../../../store/cut-short";
import type { Transaction } from "../../../store/transaction";

const INTERRUPTED = { kind: "interrupted", reason: "It was running when its swarm was exported." } as const;

const NO_CHECK = { finalCheck: null, rebuilding: false };

const UNCHECKED = "It was exported before its branch had been rebuilt or checked as a whole. A merge checks it first.";

/** An archive's word that a swarm is over is not taken: a scheduler that can start nothing is asked. */
export function whichAreOver(swarms: ArchivedSwarm[], graphs: PagedGraph[]): Set<string> {
  const unchecked = new Set(swarms.filter(isUnchecked).map(({ id }) => id));
  const judge = new Scheduler(capacityOf({}), { serves: () => false, awaitsClaim: () => false });
  judge.load(
    graphs.map((graph) =>
      unchecked.has(graph.swarm.id) ? { ...graph, swarm: { ...graph.swarm, ...NO_CHECK } } : graph,
    ),
  );
  const over = swarms.filter(({ id, status, cards }) => {
    const node = judge.graph.swarms.get(id);
    const isAtRest = node?.live === 0 && cards.every((card) => card.status !== "running");
    return (status === "done" || status === "failed") && isAtRest && !nextAdvance(node);
  });
  return new Set(over.map(({ id }) => id));
}

/** Leaves the imported swarms so that nothing moves until a person says so. */
export function halt(tx: Transaction, swarms: ArchivedSwarm[], over: Set<string>): void {
  const { store } = tx;
  // It is dated to the last that is known of the swarm, so that its time in the archive does not count as work.
  const afterLast = ({ events }: ArchivedSwarm) => tx.at(events.at(-1)?.at ?? tx.now);
  for (const swarm of swarms) interrupt(afterLast(swarm), swarm);
  for (const swarm of swarms.filter(isUnchecked)) {
    const stored = store.swarms.get(swarm.id);
    const next = { ...stored, ...NO_CHECK, warnings: [...stored.warnings, UNCHECKED] };
    afterLast(swarm).changeSwarm({ next, type: "swarm.edited" });
  }
  for (const swarm of swarms.filter(({ id, status }) => isGoing(status) && !over.has(id)))
    afterLast(swarm).changeSwarm(pauseSwarm({ ...store.swarms.get(swarm.id), status: "running" }));
}

function isUnchecked({ finalCheck, rebuilding, cards }: ArchivedSwarm): boolean {
  return (
    finalCheck === "running" || rebuilding || (finalCheck !== null && cards.every(({ status }) => hasEnded(status)))
  );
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
