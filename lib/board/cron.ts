import { Cron } from "croner";
import { type Fault, messageOf } from "./refusal";
import type { Schedule } from "./schedule";
import { isTimeZone } from "./time-zone";
import { closest, shorten } from "./words";

type Timing = Pick<Schedule, "cron" | "timeZone">;

const FORM = 'Give minute, hour, day, month and weekday, as in "30 2 * * mon-fri".';

export function nextTimes({ cron, timeZone }: Timing, after: number, most: number): number[] {
  const times = new Cron(cron, { timezone: timeZone, mode: "5-part" }).nextRuns(most, new Date(after));
  return times.map((time) => time.getTime());
}

/** Sets a schedule's next time to its first one after this moment. */
export function reckon<Timed extends Timing & Pick<Schedule, "paused">>(schedule: Timed, after: number) {
  const [nextAt = null] = schedule.paused ? [] : nextTimes(schedule, after, 1);
  return { ...schedule, nextAt, reckonedAt: after };
}

export function* checkTiming({ cron, timeZone }: Timing, now: number): Generator<Fault> {
  const problem = problemWith(cron, now);
  if (problem) yield { path: ["cron"], message: `"${cron}" ${problem}` };
  if (isTimeZone(timeZone)) return;
  const zones = Intl.supportedValuesOf("timeZone");
  const guess =
    zones.find((zone) => zone.toLowerCase().endsWith(`/${timeZone.toLowerCase()}`)) ?? closest(timeZone, zones);
  const advice = guess ? `Did you mean "${guess}"?` : "Give an IANA name, such as Europe/Berlin or UTC.";
  yield { path: ["timeZone"], message: `No time zone "${shorten(timeZone, 80)}". ${advice}` };
}

function problemWith(cron: string, now: number): string | undefined {
  // Croner would also take a date, or a field for seconds.
  if (!/^(@\w+|[^\s:]+(\s+[^\s:]+){4})$/.test(cron)) return `is not a cron expression. ${FORM}`;
  try {
    return nextTimes({ cron, timeZone: "UTC" }, now, 1).length > 0
      ? undefined
      : "never comes. Check its day and month.";
  } catch (error) {
    return `cannot be read: ${messageOf(error).replace(/^Cron\w+: |\.$/g, "")}. ${FORM}`;
  }
}
