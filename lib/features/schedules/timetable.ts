import { reckon } from "../../board/cron";
import type { Schedule } from "../../board/schedule";
import { changeAndBegin } from "../../operations/begin";
import type { Begin, Call, Services } from "../../operations/call";
import type { Transaction } from "../../store/transaction";
import { earliest } from "../../system/repeat";
import { fire } from "./fire";

/** Through a smaller step back a schedule waits, so that no time fires twice. A larger one mends a wrong clock. */
const CORRECTION_MS = 3 * 3600_000;

/** Returns the next time of any schedule. */
export async function fireDueSchedules(services: Services, signal: AbortSignal): Promise<number | undefined> {
  const { store, clock, config } = services;
  const schedules = store.schedules.all();
  const due = schedules.filter((schedule) => isDue(schedule, clock.now()) || isSetBack(schedule, clock.now()));
  if (due.length === 0) return earliest(schedules.map(({ nextAt }) => nextAt));
  config.fresh();
  const calls = due.map(({ name }): Call => ({ ...services, actor: { role: "schedule", name }, signal }));
  await Promise.all(calls.map((call) => changeAndBegin(call, (tx, begin) => attend(tx, begin, call))));
  return clock.now();
}

function attend(tx: Transaction, begin: Begin, call: Call): void {
  // An earlier piece of the same commit may have paused, replaced or deleted it.
  const schedule = tx.store.schedules.find(tx.actor.name);
  if (!schedule) return;
  if (isSetBack(schedule, tx.now)) tx.write.schedules.save(reckon(schedule, tx.now));
  else if (isDue(schedule, tx.now)) fire(tx, begin, schedule, call);
}

function isDue(schedule: Schedule, now: number): schedule is Schedule & { nextAt: number } {
  return schedule.nextAt !== null && schedule.nextAt <= now;
}

function isSetBack({ reckonedAt }: Schedule, now: number): boolean {
  return now < reckonedAt - CORRECTION_MS;
}
