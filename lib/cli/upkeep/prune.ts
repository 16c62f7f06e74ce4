import type { InputOf } from "../../contract";
import { describePruning } from "../../contract/upkeep";
import { connect } from "../connect";
import { oneLine } from "../terminal";

export async function prune({ json, ...input }: InputOf<"prune"> & { json?: boolean }): Promise<void> {
  const { client } = await connect();
  const result = await client.prune(input);
  if (json) return console.log(JSON.stringify(result, null, 2));
  console.log(describePruning(result));
  for (const { path, reason } of result.kept) console.log(oneLine(`Kept ${path}: ${reason}`));
  if (result.keptInAll > result.kept.length) console.log(`Kept ${result.keptInAll - result.kept.length} more.`);
}
