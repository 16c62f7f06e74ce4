import { writeFile } from "node:fs/promises";
import { messageOf, Refusal, refuseInput } from "../../board/refusal";
import { readSource } from "../../config/document/source";
import type { Client } from "../../contract/client";
import type { ExperimentResult } from "../../contract/experiments";
import { connect } from "../connect";
import { EXIT } from "../exit";
import { Link, POLL_SECONDS } from "../run/link";
import { baseOf, blameFile, readInput } from "../run/plan-file";
import { table } from "../table";
import { printable } from "../terminal";
import { describeExperiment, describeTrial } from "./describe";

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
  let result = await link.connection.client
    .startExperiment({ experiment: source.value ?? {}, base: baseOf(path), fresh: options.fresh })
    .catch((error) => blameFile(error, { ...source, name }));
  const { id, progress, warnings } = result;
  const pause = () => link.persist((client) => client.pauseExperiment({ id })).catch(() => {});
  process.on("SIGINT", pause).on("SIGTERM", pause);
  console.error(
    `${progress.done > 0 ? `Resuming after ${progress.done} of` : "Running"} ${progress.total} trials, one at a time. (${id})`,
  );
  for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);

  while (result.status === "running") {
    const seen = result.trials.length;
    result = await link.persist((client) => client.getExperiment({ id, wait: POLL_SECONDS, trials: seen }));
    for (const [index, trial] of result.trials.entries()) {
      if (index >= seen) console.error(`${index + 1}/${progress.total}  ${describeTrial(trial)}`);
    }
  }
  await print(result, options, link.connection.client, warnings);
  if (result.status === "done") return EXIT.done;
  console.error(printable(result.error ?? "It is paused."));
  console.error("Run the same command again to resume it, or add --fresh to take up changed files and profiles.");
  return result.status === "paused" ? EXIT.unfinished : EXIT.failed;
}

export async function show(id: string | undefined, options: Options): Promise<void> {
  if (options.csv && id === undefined) {
    refuseInput("--csv writes the trials of one experiment. Give its id, from `muster experiments`.");
  }
  const { client } = await connect();
  const result = await client.listExperiments({});
  if (id !== undefined)
    return print(await client.getExperiment({ id: wholeId(id, result.experiments) }), options, client);
  const rows = result.experiments.map(({ id, title, status, progress, verdict }) => ({
    mark: " ",
    cells: [id, title, verdict?.text ?? `${status}, after ${progress.done} of ${progress.total} trials`],
  }));
  const columns = [{ heading: "Id", style: "dim" as const }, { heading: "Title" }, { heading: "Verdict" }];
  if (options.json) console.log(JSON.stringify(result, null, 2));
  else if (rows.length > 0) console.log(table(columns, rows));
  else console.error("There is no experiment yet. `muster compare FILE` runs one.");
}

function wholeId(typed: string, experiments: { id: string }[]): string {
  const [match, ...others] = experiments.filter(({ id }) => id.startsWith(typed));
  if (!match) throw new Refusal("not_found", `No experiment "${typed}". \`muster experiments\` lists them.`);
  if (others.length > 0) refuseInput(`Several ids start with "${typed}". Give more of it.`);
  return match.id;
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
