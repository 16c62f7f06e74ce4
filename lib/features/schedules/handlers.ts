import { checkTiming, nextTimes, reckon } from "../../board/cron";
import { Refusal, refuseFaults, refuseInput } from "../../board/refusal";
import { checkValues } from "../../board/saved-plan";
import type { Schedule } from "../../board/schedule";
import { oneNamed } from "../../board/unknown-name";
import { HISTORY_PAGE } from "../../contract/history";
import { type ScheduleView, TIMES_SHOWN } from "../../contract/schedules";
import { type Call, change, type Handlers } from "../../operations/call";
import { keepInTrash } from "../../operations/trash";
import type { Transaction } from "../../store/transaction";
import { askForZone, localZone } from "../../system/time-zone";
import { planNamed, plansSeenBy } from "../saved-plans/handlers";
import { problemOf } from "./problem";

export const scheduleHandlers = {
  saveSchedule: ({ name, plan, cron, inputs = {}, overlap = "skip", missed = "run", ...request }, call) =>
    change(call, (tx) => {
      const timeZone = request.timeZone ?? localZone() ?? refuseInput(askForZone('as "timeZone"'));
      const earlier = makeWayFor(tx, name);
      const schedule = { name, plan, cron, timeZone, inputs, overlap, missed, paused: earlier?.paused ?? false };
      return { ...putChecked(tx, schedule, call), replaced: earlier !== undefined };
    }),

  editSchedule: ({ name, inputs: changed, ...edit }, call) =>
    change(call, (tx) => {
      const before = scheduleNamed(name, call);
      const { plan = before.plan, cron = before.cron, timeZone = before.timeZone } = edit;
      const { overlap = before.overlap, missed = before.missed } = edit;
      const values = Object.entries({ ...before.inputs, ...changed });
      const inputs = Object.fromEntries(values.flatMap(([input, value]) => (value === null ? [] : [[input, value]])));
      return putChecked(tx, { ...before, plan, cron, timeZone, inputs, overlap, missed }, call);
    }),

  listSchedules({ board }, call) {
    call.config.fresh();
    const schedules = schedulesSeenBy(call).map((schedule) => scheduleView(schedule, call));
    return { schedules: schedules.filter((schedule) => board === undefined || schedule.board === board) };
  },

  getSchedule({ name }, call) {
    call.config.fresh();
    return scheduleView(scheduleNamed(name, call), call);
  },

  listFirings({ name, limit = HISTORY_PAGE, cursor }, call) {
    const { rows, next } = call.store.firings.list(scheduleNamed(name, call).name, { limit, cursor });
    return { firings: rows, next };
  },

  pauseSchedule: ({ name }, call) => setPaused(name, true, call),

  resumeSchedule: ({ name }, call) => setPaused(name, false, call),

  deleteSchedule: ({ name }, call) =>
    change(call, (tx) => {
      const schedule = scheduleNamed(name, call);
      keepInTrash(tx, { kind: "schedule", schedule, belongings: tx.store.belongings.ofSchedule.read(name) }, { name });
      tx.write.schedules.remove(name);
      tx.record("schedule.deleted", null, null, { name });
      return {};
    }),
} satisfies Partial<Handlers>;

/** Keeps the schedule of this name in the trash, and returns it. Its firings stay with the name, for its successor. */
export function makeWayFor(tx: Transaction, name: string): Schedule | undefined {
  const schedule = tx.store.schedules.find(name);
  if (schedule) keepInTrash(tx, { kind: "schedule", schedule, belongings: {} }, { name, replaced: true });
  return schedule;
}

function setPaused(name: string, paused: boolean, call: Call): Promise<ScheduleView> {
  return change(call, (tx) => {
    const schedule = scheduleNamed(name, call);
    if (schedule.paused === paused) {
      throw new Refusal("wrong_state", `The schedule "${name}" is ${paused ? "already" : "not"} paused.`);
    }
    return putSchedule(tx, reckon({ ...schedule, paused }, tx.now), call);
  });
}

function putChecked(tx: Transaction, schedule: Omit<Schedule, "nextAt" | "reckonedAt">, call: Call): ScheduleView {
  const { plan, inputs } = schedule;
  refuseFaults([...checkTiming(schedule, tx.now), ...checkValues(planNamed(plan, call).inputs, inputs)]);
  return putSchedule(tx, reckon(schedule, tx.now), call);
}

export function putSchedule(tx: Transaction, schedule: Schedule, call: Call): ScheduleView {
  const { name, plan, cron, timeZone, paused } = schedule;
  tx.write.schedules.save(schedule);
  tx.record("schedule.saved", null, null, { name, plan, cron, timeZone, paused });
  return scheduleView(schedule, call);
}

function scheduleNamed(name: string, call: Call): Schedule {
  return oneNamed("schedule", name, schedulesSeenBy(call), "`muster schedules save` makes one.");
}

function schedulesSeenBy(call: Call): Schedule[] {
  const plans = new Set(plansSeenBy(call).map(({ name }) => name));
  return call.store.schedules.all().filter(({ plan }) => plans.has(plan));
}

function scheduleView({ nextAt, reckonedAt: _, ...schedule }: Schedule, call: Call): ScheduleView {
  // Its next time is in the past while no server fires it, and then stands for all that have passed.
  const after = Math.max(nextAt ?? 0, call.clock.now());
  const saved = planNamed(schedule.plan, call);
  return {
    ...schedule,
    board: saved.board,
    problem: problemOf(schedule, saved, call),
    next: nextAt === null ? [] : [nextAt, ...nextTimes(schedule, after, TIMES_SHOWN - 1)],
    last: call.store.firings.last(schedule.name) ?? null,
  };
}
