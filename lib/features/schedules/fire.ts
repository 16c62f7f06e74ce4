import { reckon } from "../../board/cron";
import { Refusal } from "../../board/refusal";
import { NothingNew } from "../../board/saved-plan";
import type { Firing, Schedule } from "../../board/schedule";
import { isSettled } from "../../board/swarm";
import type { Begin, Call } from "../../operations/call";
import { found } from "../../store/found";
import type { Transaction } from "../../store/transaction";
import { type readSource, startSaved } from "../saved-plans/start-plan";
import { reasonIn } from "./problem";

type Result = Pick<Firing, "outcome" | "swarmId" | "reason">;

/** A time is missed once it is this far past. A restart or a busy moment is shorter. */
export const GRACE_MS = 2 * 60_000;

export interface Source {
  /** A time is not missed because its source was slow to answer. */
  askedAt: number;
  /** Gives what its plan's source had, or throws what kept that from being read. */
  take(): Awaited<ReturnType<typeof readSource>>;
}

/** The firing, its swarm and the step to the next time are one piece of one commit, so none exists without the rest. */
export function fire(
  tx: Transaction,
  begin: Begin,
  schedule: Schedule & { nextAt: number },
  source: Source,
  call: Call,
): void {
  const { store, now } = tx;
  const { name, nextAt: dueAt } = schedule;
  const plan = found(store.savedPlans.find(schedule.plan), "saved plan", schedule.plan);
  const skipsMissed = schedule.missed === "skip" && dueAt <= source.askedAt - GRACE_MS;
  const result = skipsMissed
    ? noSwarm("missed", "Muster was not serving at the time, or the machine was asleep.")
    : (overlapOf(schedule, tx) ??
      start(() => startSaved(tx, begin, { saved: plan, given: schedule.inputs, intake: source.take() }, call)));

  const previous = store.firings.last(name);
  const repeated = result.reason !== null && result.reason === previous?.reason;
  tx.write.firings.insert({ schedule: name, dueAt, at: now, ...result });
  // Skipping what was missed must not skip a later time that is only just past.
  tx.write.schedules.save(reckon(schedule, skipsMissed ? now - GRACE_MS : now));
  const { swarmId, ...rest } = result;
  tx.record("schedule.fired", swarmId, null, { name, board: plan.board, dueAt, ...rest, repeated });
}

function overlapOf({ name, overlap }: Schedule, { store }: Transaction): Result | undefined {
  const last = overlap === "skip" ? store.firings.lastStarted(name) : undefined;
  if (!last?.status || isSettled(last.status)) return undefined;
  return noSwarm("overlapped", `Its last swarm, ${last.swarmId}, was still ${last.status}.`);
}

function start(attempt: () => string): Result {
  try {
    return { outcome: "started", swarmId: attempt(), reason: null };
  } catch (error) {
    // A start is refused before it writes anything.
    if (!(error instanceof Refusal)) throw error;
    return noSwarm(error instanceof NothingNew ? "empty" : "failed", reasonIn(error));
  }
}

function noSwarm(outcome: Firing["outcome"], reason: string): Result {
  return { outcome, swarmId: null, reason };
}
