import { Refusal } from "../../board/refusal";
import type { Client } from "../../contract/client";
import { notesPage } from "../../runners/message-text";
import { connect } from "../connect";
import { findSubject, findSwarmId } from "../find";
import { type OutputOptions, printJson } from "../output";
import { printable } from "../terminal";
import { describeMessage } from "./describe";

export async function messages(name: string, { json }: OutputOptions): Promise<void> {
  const { client } = await connect();
  const { kind, id } = await findSubject(client, name);
  const { messages } = await (kind === "card" ? client.getCard({ id }) : client.listMessages({ id }));
  if (json) printJson({ messages });
  else if (messages.length > 0) console.log(printable(messages.map(describeMessage).join("\n\n")));
  else console.error(`This ${kind} has no messages.`);
}

export async function notes(swarm: string | undefined, { json }: OutputOptions): Promise<void> {
  const { client } = await connect();
  const found = await client.listNotes({ id: await swarmMeant(client, swarm, "muster notes SWARM") });
  if (json) printJson(found);
  else if (found.notes.length > 0) console.log(printable(notesPage(found.notes, 0, Number.POSITIVE_INFINITY)));
  else console.error("There are no notes yet.");
}

export async function note(text: string, { swarm, json }: OutputOptions & { swarm?: string }): Promise<void> {
  const { client } = await connect();
  const added = await client.addNote({ id: await swarmMeant(client, swarm, "muster note TEXT --swarm SWARM"), text });
  if (json) printJson(added);
  else console.error("Added to the shared notes.");
}

/** A run's token cannot look a name up, so what it gives is taken as an id. */
async function swarmMeant(client: Client, name: string | undefined, usage: string): Promise<string> {
  const { actor } = await client.getMe({});
  if (actor.role === "run") return name ?? (await client.listPeers({})).swarmId;
  if (name !== undefined) return findSwarmId(client, name);
  throw new Refusal(
    "bad_input",
    `This command needs a swarm when it is run outside a card. Name one, as in \`${usage}\`.`,
  );
}
