import type { InputOf } from "../../../lib/contract";
import type { ScheduleView } from "../../../lib/contract/schedules";

/** Only what differs from the schedule as the form found it, so that a change made meanwhile to the rest stays. */
export function scheduleChanges(opened: ScheduleView, typed: InputOf<"saveSchedule">): InputOf<"editSchedule"> {
  const changed = <Key extends keyof typeof typed>(key: Key) => (typed[key] === opened[key] ? undefined : typed[key]);
  const { inputs: values = {} } = typed;
  const inputs = Object.keys({ ...opened.inputs, ...values })
    .filter((input) => values[input] !== opened.inputs[input])
    .map((input) => [input, values[input] ?? null]);
  return {
    name: opened.name,
    plan: changed("plan"),
    cron: changed("cron"),
    timeZone: changed("timeZone"),
    overlap: changed("overlap"),
    missed: changed("missed"),
    inputs: Object.fromEntries(inputs),
  };
}
