import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { describeLeftOut } from "../../board/archive/text";
import { messageOf, refuseInput } from "../../board/refusal";
import { EXPORT_FORMATS, EXTENSIONS, type ExportFormat } from "../../contract/archives";
import { connect } from "../connect";
import { findSwarmId } from "../find";
import { printable, warn } from "../terminal";

interface ExportOptions {
  board?: string;
  format?: ExportFormat;
  output?: string;
  json?: boolean;
}

export async function exportWork(swarm: string | undefined, options: ExportOptions): Promise<void> {
  const { board, json } = options;
  const file = options.output === "-" ? undefined : options.output;
  const format = options.format ?? formatOf(file);
  if (json && !file && (format === "csv" || format === "mermaid")) {
    refuseInput(`--json and the ${format} cannot both go to standard output. Leave out --json, or give -o FILE.`);
  }
  if (swarm !== undefined && board !== undefined) refuseInput("Give a swarm or --board, and not both.");

  const exported = swarm === undefined ? ofBoard(board, format) : ofSwarm(swarm, format, json && !file);
  const bytes = Buffer.from(await (await exported).arrayBuffer());
  const warnings = format === "json" ? describeLeftOut(JSON.parse(bytes.toString())) : [];
  warn(warnings);
  if (!file) return void process.stdout.write(process.stdout.isTTY ? printable(bytes.toString()) : bytes);

  await writeFile(file, bytes).catch((error) =>
    refuseInput(`Cannot write ${file} (${messageOf(error)}). Check the path.`),
  );
  if (json) console.log(JSON.stringify({ file, format, bytes: bytes.length, warnings }, null, 2));
  else console.error(`Wrote ${file}.`);
}

function formatOf(file = ""): ExportFormat {
  const extension = extname(file).slice(1).toLowerCase().replace(/^yml$/, "yaml");
  return EXPORT_FORMATS.find((format) => extension === EXTENSIONS[format] || extension === format) ?? "json";
}

async function ofSwarm(name: string, format: ExportFormat, asJson?: boolean): Promise<Blob> {
  const { client } = await connect();
  const id = await findSwarmId(client, name);
  if (format !== "plan" || !asJson) return client.exportSwarm({ id, format });
  return new Blob([`${JSON.stringify((await client.getSwarmPlan({ id })).plan, null, 2)}\n`]);
}

async function ofBoard(name: string | undefined, format: ExportFormat): Promise<Blob> {
  if (!name) refuseInput("Give a swarm's id, or --board NAME. `muster list` shows the swarms.");
  if (format !== "json" && format !== "csv")
    refuseInput(`A board exports as json or csv. For ${format}, name one swarm.`);
  return (await connect()).client.exportBoard({ name, format });
}
