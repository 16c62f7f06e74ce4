import { reckon } from "../../board/cron";
import type { Schedule } from "../../board/schedule";
import type { Services } from "../../operations/call";
import type { Transaction } from "../../store/transaction";
import { earliest } from "../repeat";
import { fire } from "./fire";

/** Through a smaller step back a schedule waits, so that no time fires twice. A larger one mends a wrong clock. */
const CORRECTION_MS = 3 * 3600_000;

/** Returns the next time of any schedule. */
export async function fireDueSchedules(services: Services): Promise<number | undefined> {
  const { store, clock, config, dispatcher } = services;
  const schedules = store.schedules.all();
  const due = schedules.filter((schedule) => isDue(schedule, clock.now()) || isSetBack(schedule, clock.now()));
  if (due.length === 0) return earliest(schedules.map(({ nextAt }) => nextAt));
  config.fresh();
  await Promise.all(due.map(({ name }) => dispatcher.change({ role: "schedule", name }, (tx) => attend(tx, services))));
  return clock.now();
}

function attend(tx: Transaction, services: Services): void {
  // An earlier piece of the same commit may have paused, replaced or deleted it.
  const schedule = tx.store.schedules.find(tx.actor.name);
  if (!schedule) return;
  if (isSetBack(schedule, tx.now)) tx.store.schedules.save(reckon(schedule, tx.now));
  else if (isDue(schedule, tx.now)) fire(tx, schedule, services);
}

function isDue(schedule: Schedule, now: number): schedule is Schedule & { nextAt: number } {
  return schedule.nextAt !== null && schedule.nextAt <= now;
}

function isSetBack({ reckonedAt }: Schedule, now: number): boolean {
  return now < reckonedAt - CORRECTION_MS;
}
