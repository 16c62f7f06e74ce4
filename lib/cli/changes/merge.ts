import type { InputOf } from "../../contract";
import { connect } from "../connect";
import { findSwarmId } from "../find";
import type { OutputOptions } from "../output";
import { printable } from "../terminal";

type MergeOptions = OutputOptions & Omit<InputOf<"mergeSwarm">, "id">;

export async function merge(name: string, { json, ...options }: MergeOptions): Promise<void> {
  const { client } = await connect();
  const result = await client.mergeSwarm({ id: await findSwarmId(client, name), ...options });
  const { git } = result;
  const sentence = options.push
    ? `Pushed ${git?.branch} to ${options.push}.`
    : `Merged ${git?.branch} into ${git?.merged?.into ?? options.into ?? git?.into}.`;
  console.log(json ? JSON.stringify(result, null, 2) : printable(sentence));
}
