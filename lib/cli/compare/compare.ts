import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { isResumable } from "../../board/experiment";
import { messageOf, Refusal, refuseInput } from "../../board/refusal";
import { list } from "../../board/words";
import { readSource } from "../../config/document/source";
import type { Client } from "../../contract/client";
import type { ExperimentResult } from "../../contract/experiments";
import { connect } from "../connect";
import { EXIT } from "../exit";
import { Link, POLL_SECONDS } from "../run/link";
import { baseOf, blameFile, readInput } from "../run/plan-file";
import { table } from "../table";
import { printable } from "../terminal";
import { describeExperiment, describeHold, describeProgress, describeTrial } from "./describe";
import { wholeId } from "./find";

interface Options {
  json?: boolean;
  csv?: string;
  fresh?: boolean;
}

/** Returns the exit code. */
export async function compare(path: string, options: Options): Promise<number> {
  const name = path === "-" ? "stdin" : path;
  const source = readSource(await readInput(path), name);
  const link = await Link.open();
  // Either may lie among a task's files. The experiment would give its checks away, and the results are no change to a task.
  const leaveOut = [path, options.csv ?? "-"].flatMap((file) => (file === "-" ? [] : resolve(file)));
  const { resumed, passedOver, ...started } = await link.connection.client
    .startExperiment({ experiment: source.value ?? {}, base: baseOf(path), leaveOut, fresh: options.fresh })
    .catch((error) => blameFile(error, { ...source, name }));
  if (passedOver) {
    const { id, changes } = passedOver;
    console.error(printable(`Starting anew, to take up the changes to ${list(changes, 6)}.`));
    console.error(`\`muster resume ${id}\` carries on the earlier run without them.`);
  }
  return follow(started, resumed, link, options);
}

/** Returns the exit code. */
export async function resume(id: string, options: Options): Promise<number> {
  const link = await Link.open();
  return follow(await link.connection.client.resumeExperiment({ id }), true, link, options);
}

/** Stays with an experiment until it stops, since a background host works only for its clients. */
async function follow(started: ExperimentResult, resumed: boolean, link: Link, options: Options): Promise<number> {
  const { id, progress, warnings } = started;
  const pause = () => link.persist((client) => client.pauseExperiment({ id })).catch(() => {});
  process.on("SIGINT", pause).on("SIGTERM", pause);
  console.error(
    `${resumed ? `Resuming after ${progress.done} of` : "Running"} ${progress.total} trials, one at a time. (${id})`,
  );
  for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);

  let result = started;
  let waitingOn = "nothing";
  while (result.status === "running") {
    const hold = result.waitingOn;
    if (hold && hold.kind !== waitingOn) console.error(describeHold(hold));
    waitingOn = hold?.kind ?? "nothing";
    const seen = result.trials.length;
    result = await link.persist((client) => client.getExperiment({ id, wait: POLL_SECONDS, trials: seen, waitingOn }));
    for (const [index, trial] of result.trials.entries()) {
      if (index >= seen) console.error(`${index + 1}/${progress.total}  ${describeTrial(trial)}`);
    }
  }
  await print(result, options, link.connection.client, warnings);
  if (result.status === "done") return EXIT.done;
  console.error(printable(result.error ?? `It is ${result.status}.`));
  if (isResumable(result.status)) console.error("Run the same command again to resume it.");
  return result.status === "paused" ? EXIT.unfinished : EXIT.failed;
}

export async function show(id: string | undefined, options: Options): Promise<void> {
  if (options.csv && id === undefined) {
    refuseInput("--csv writes the trials of one experiment. Give its id, from `muster experiments`.");
  }
  const { client } = await connect();
  const result = await client.listExperiments({});
  if (id !== undefined) {
    const whole = wholeId(id, result.experiments);
    if (!whole) throw new Refusal("not_found", `No experiment "${id}". \`muster experiments\` lists them.`);
    const experiment = await client.getExperiment({ id: whole });
    await print(experiment, options, client);
    if (experiment.waitingOn) console.error(describeHold(experiment.waitingOn));
    if (experiment.error) console.error(printable(experiment.error));
    return;
  }
  const rows = result.experiments.map((each) => ({
    mark: " ",
    cells: [each.id, each.title, each.verdict?.text ?? describeProgress(each)],
  }));
  const columns = [{ heading: "Id", style: "dim" as const }, { heading: "Title" }, { heading: "Verdict" }];
  if (options.json) console.log(JSON.stringify(result, null, 2));
  else if (rows.length > 0) console.log(table(columns, rows));
  else console.error("There is no experiment yet. `muster compare FILE` runs one.");
}

async function print(
  result: ExperimentResult,
  { json, csv }: Options,
  client: Client,
  told: string[] = [],
): Promise<void> {
  console.log(json ? JSON.stringify(result, null, 2) : describeExperiment(result));
  for (const warning of result.warnings) if (!told.includes(warning)) console.error(`Warning: ${printable(warning)}`);
  if (!csv) return;
  await writeFile(csv, (await client.exportExperiment({ id: result.id })).csv).catch((error) => {
    refuseInput(`Cannot write ${csv} (${messageOf(error)}). Try \`muster experiments ${result.id} --csv FILE\`.`);
  });
}
