import { refuseInput } from "../../board/refusal";
import type { InputValues } from "../../board/saved-plan";
import type { Schedule } from "../../board/schedule";
import type { Client } from "../../contract/client";
import type { FiringView, ScheduleView } from "../../contract/schedules";
import { askForZone, localZone } from "../../system/time-zone";
import { connect } from "../connect";
import { type OutputOptions, print } from "../output";
import { plainTable } from "../table";
import { printable } from "../terminal";
import { howToUndo } from "../trash/hint";
import { inPlainWords, moment, warn } from "./output";

interface SaveOptions extends OutputOptions, Pick<Schedule, "cron" | "overlap" | "missed"> {
  plan?: string;
  timeZone?: string;
  input?: InputValues;
}

export async function list(options: OutputOptions): Promise<void> {
  const result = await ask((client) => client.listSchedules({}));
  const rows = result.schedules.map(({ name, plan, cron, timeZone, next: [next], last, problem }) => [
    name,
    plan,
    `${cron} (${timeZone})`,
    next === undefined ? "paused" : problem ? "cannot start" : moment(next, timeZone),
    last ? resultOf(last) : "",
  ]);
  const none = "There is no schedule. `muster schedules save --help` shows how to make one.";
  print(options, result, plainTable(["Name", "Plan", "When", "Next", "Last"], rows, none));
  for (const { name, problem } of result.schedules) if (problem) warn(`"${name}" cannot start. ${problem}`);
}

export async function save(name: string, { json, plan = name, input, ...rules }: SaveOptions): Promise<void> {
  const timeZone = rules.timeZone ?? localZone() ?? refuseInput(askForZone("with --time-zone"));
  const schedule = await ask((client) => client.saveSchedule({ ...rules, name, plan, timeZone, inputs: input }));
  const replaced = schedule.replaced ? `Replaced the earlier schedule. ${howToUndo("schedule", name)}\n` : "";
  print({ json }, schedule, replaced + describe(schedule));
}

export async function show(name: string, { limit, ...options }: OutputOptions & { limit: number }): Promise<void> {
  const [schedule, { firings }] = await ask((client) =>
    Promise.all([client.getSchedule({ name }), client.listFirings({ name, limit })]),
  );
  const rows = firings.map((each) => [
    moment(each.dueAt, schedule.timeZone),
    resultOf(each),
    each.swarmId ?? each.reason ?? "",
  ]);
  const history = plainTable(["Due", "Result", "Swarm, or why none"], rows, "It has not fired yet.");
  print(options, { ...schedule, firings }, `${describe(schedule)}\n\n${history}`);
}

export async function pause(name: string, options: OutputOptions): Promise<void> {
  const { client } = await connect();
  print(options, await client.pauseSchedule({ name }), `Paused the schedule "${name}".`);
}

export async function resume(name: string, options: OutputOptions): Promise<void> {
  const schedule = await ask((client) => client.resumeSchedule({ name }));
  print(options, schedule, describe(schedule));
}

export async function remove(name: string, options: OutputOptions): Promise<void> {
  const { client } = await connect();
  print(
    options,
    await client.deleteSchedule({ name }),
    `Deleted the schedule "${name}". ${howToUndo("schedule", name)}`,
  );
}

/** For the commands that show next times, which a background host will not keep. */
async function ask<Result>(request: (client: Client) => Promise<Result>): Promise<Result> {
  const { client, boardUrl } = await connect();
  const result = await request(client).catch(inPlainWords);
  if (!boardUrl) warn("Schedules fire only while `muster serve` is running. Start it to have them fire.");
  return result;
}

function describe({ name, plan, cron, timeZone, inputs, overlap, missed, next, problem }: ScheduleView): string {
  const lines = [
    `"${name}" starts the plan "${plan}" at ${cron} (${timeZone}).`,
    ...Object.entries(inputs).map(([input, value]) => `  ${input} = ${JSON.stringify(value)}`),
    overlap === "skip" ? "It skips a time while its last swarm still runs." : "Its swarms may overlap.",
    missed === "run" ? "After missed times, it runs once." : "It skips missed times.",
    ...(problem ? [`\nIt cannot start as things are. ${problem}`] : []),
    next.length > 0 ? "\nNext:" : `\nIt is paused. \`muster schedules resume ${name}\` ends that.`,
    ...next.map((time) => `  ${moment(time, timeZone)}`),
  ];
  return printable(lines.join("\n"));
}

function resultOf({ outcome, standing }: FiringView): string {
  if (outcome === "started") return standing?.replace("_", " ") ?? outcome;
  return { overlapped: "skipped", missed: "missed", empty: "nothing new", failed: "could not start" }[outcome];
}
