import type { VerbOptions } from "../agents/verb";
import { connect } from "../connect";
import { findSwarmId } from "../find";
import { oneLine } from "../terminal";

export async function shelve(name: string, { json }: VerbOptions, back = false): Promise<void> {
  const { client } = await connect();
  const id = await findSwarmId(client, name);
  const swarm = await (back ? client.unshelveSwarm({ id }) : client.shelveSwarm({ id }));
  const title = oneLine(swarm.title);
  const sentence = back ? `Brought back "${title}".` : `Shelved "${title}". \`muster unshelve ${id}\` brings it back.`;
  console.log(json ? JSON.stringify(swarm, null, 2) : sentence);
}
