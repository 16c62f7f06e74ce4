import { resolve } from "node:path";
import { MESSAGING, type Received } from "../../board/message";
import { Refusal } from "../../board/refusal";
import type { Client } from "../../contract/client";
import { inboxText } from "../../runners/message-text";
import { connect } from "../connect";
import { EXIT } from "../exit";
import { type OutputOptions, printJson } from "../output";
import { plainTable } from "../table";
import { printable } from "../terminal";

/* What a command or an external worker does in its card's name. */

interface WaitOptions extends OutputOptions {
  wait?: boolean;
  timeout?: number;
}

/** Returns the exit code. */
export async function send(to: string, text: string, options: WaitOptions & { artifact?: string }): Promise<number> {
  const wait = secondsOf(options);
  const artifact = options.artifact && resolve(options.artifact);
  const sent = await (await connectAsCard()).sendMessage({ to, text, artifact, wait });
  print(sent, options);
  if (sent.message.state === "undeliverable") return EXIT.failed;
  return wait && !sent.replied ? EXIT.unfinished : EXIT.done;
}

/** Returns the exit code. */
export async function inbox(options: WaitOptions & { all?: boolean }): Promise<number> {
  const wait = secondsOf(options);
  const news = await (await connectAsCard()).readMessages({ wait, all: options.all });
  print(news, options);
  return wait && news.received.length === 0 ? EXIT.unfinished : EXIT.done;
}

export async function peers({ json }: OutputOptions): Promise<void> {
  const found = await (await connectAsCard()).listPeers({});
  if (json) return printJson(found);
  if (found.peers.length === 0) return console.error("This card has no peers.");
  const rows = found.peers.map(({ name, relation, status, title }) => [name, relation, status, title]);
  console.log(plainTable(["Name", "Relation", "Status", "Title"], rows));
}

function secondsOf({ timeout, wait }: WaitOptions): number | undefined {
  return timeout ?? (wait ? MESSAGING.usualWait : undefined);
}

async function connectAsCard(): Promise<Client> {
  const token = process.env.MUSTER_TOKEN;
  if (token) return (await connect(token)).client;
  const advice = "From outside, `muster steer` tells a card something, and `muster messages` shows what cards said.";
  throw new Refusal(
    "bad_input",
    `This command works only inside a card, where MUSTER_TOKEN holds the run's token. ${advice}`,
  );
}

/** The receipt stays off standard output, which may become the card's summary. */
function print(answer: { text: string; received: Received[] }, { json }: OutputOptions): void {
  if (!json) console.error(printable(answer.text));
  const result = json ? JSON.stringify(answer, null, 2) : printable(inboxText(answer.received));
  if (result) console.log(result);
}
