import type { InputOf } from "../../contract";
import { describePruning } from "../../contract/upkeep";
import { connect } from "../connect";
import { findSwarmId } from "../find";
import { type OutputOptions, printJson } from "../output";
import { oneLine } from "../terminal";

export async function shelve(name: string, { json }: OutputOptions, back = false): Promise<void> {
  const { client } = await connect();
  const id = await findSwarmId(client, name);
  const swarm = await (back ? client.unshelveSwarm({ id }) : client.shelveSwarm({ id }));
  const title = oneLine(swarm.title);
  const sentence = back ? `Brought back "${title}".` : `Shelved "${title}". \`muster unshelve ${id}\` brings it back.`;
  console.log(json ? JSON.stringify(swarm, null, 2) : sentence);
}

export async function prune({ json, ...input }: InputOf<"prune"> & { json?: boolean }): Promise<void> {
  const { client } = await connect();
  const result = await client.prune(input);
  if (json) return printJson(result);
  console.log(describePruning(result));
  for (const { path, reason } of result.kept) console.log(oneLine(`Kept ${path}: ${reason}`));
  if (result.keptInAll > result.kept.length) console.log(`Kept ${result.keptInAll - result.kept.length} more.`);
}
