import { reckon } from "../../board/cron";
import { messageOf, refuse } from "../../board/refusal";
import type { Schedule } from "../../board/schedule";
import { changeAndBegin } from "../../operations/begin";
import type { Begin, Call, Services } from "../../operations/call";
import type { Transaction } from "../../store/transaction";
import { earliest } from "../../system/repeat";
import { readSource } from "../saved-plans/start-plan";
import { fire, type Source } from "./fire";

/** Through a smaller step back a schedule waits, so that no time fires twice. A larger one mends a wrong clock. */
export const CORRECTION_MS = 3 * 3600_000;

/** The plan of a schedule that is due, and when that was noticed. */
export interface Due {
  plan: string;
  askedAt: number;
}

/** Returns the next time of any schedule. */
export async function fireDueSchedules(
  services: Services,
  signal: AbortSignal,
  fireOne = fireSchedule,
): Promise<number | undefined> {
  const { store, clock, config } = services;
  const schedules = store.schedules.all();
  const due = schedules.filter((schedule) => isDue(schedule, clock.now()) || isSetBack(schedule, clock.now()));
  if (due.length === 0) return earliest(schedules.map(({ nextAt }) => nextAt));
  config.fresh();
  const askedAt = clock.now();
  await Promise.all(
    due.map(({ name, plan }) => fireOne({ plan, askedAt }, { ...services, actor: { role: "schedule", name }, signal })),
  );
  return clock.now();
}

/** The schedule is the actor of the call. */
export async function fireSchedule(due: Due, call: Call): Promise<void> {
  const source = await sourceOf(due, call);
  await changeAndBegin(call, (tx, begin) => attend(tx, begin, source, call));
}

/** A source that cannot be read fails the firing, as any other refusal of its start does. */
async function sourceOf({ plan, askedAt }: Due, call: Call): Promise<Source> {
  try {
    const saved = call.store.savedPlans.find(plan);
    const intake = saved && (await readSource(saved, call));
    return { askedAt, take: () => intake };
  } catch (error) {
    call.signal.throwIfAborted();
    return { askedAt, take: () => refuse(messageOf(error)) };
  }
}

function attend(tx: Transaction, begin: Begin, source: Source, call: Call): void {
  // An earlier piece of the same commit may have paused, replaced or deleted it.
  const schedule = tx.store.schedules.find(tx.actor.name);
  if (!schedule) return;
  if (isSetBack(schedule, tx.now)) tx.write.schedules.save(reckon(schedule, tx.now));
  else if (isDue(schedule, tx.now)) fire(tx, begin, schedule, source, call);
}

function isDue(schedule: Schedule, now: number): schedule is Schedule & { nextAt: number } {
  return schedule.nextAt !== null && schedule.nextAt <= now;
}

function isSetBack({ reckonedAt }: Schedule, now: number): boolean {
  return now < reckonedAt - CORRECTION_MS;
}
