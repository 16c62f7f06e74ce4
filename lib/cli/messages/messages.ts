import type { VerbOptions } from "../agents/verb";
import { connect } from "../connect";
import { findSubject } from "../find";
import { printable } from "../terminal";
import { describeMessage } from "./describe";

export async function messages(name: string, { json }: VerbOptions): Promise<void> {
  const { client } = await connect();
  const { kind, id } = await findSubject(client, name);
  const { messages } = await (kind === "card" ? client.getCard({ id }) : client.listMessages({ id }));
  if (json) console.log(JSON.stringify({ messages }, null, 2));
  else if (messages.length > 0) console.log(printable(messages.map(describeMessage).join("\n\n")));
  else console.error(`This ${kind} has no messages.`);
}
