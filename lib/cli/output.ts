import type { Client } from "../contract/client";
import { connect } from "./connect";
import { printable } from "./terminal";

export interface OutputOptions {
  json?: boolean;
}

export function printJson(result: unknown): void {
  console.log(JSON.stringify(result, null, 2));
}

export function print({ json }: OutputOptions, result: object, text: string): void {
  if (json) printJson(result);
  else console.log(text);
}

/** Does one thing on the board, and prints what came back as JSON, or else a sentence about it. */
export async function perform(
  options: OutputOptions,
  work: (client: Client) => Promise<{ result: object; sentence: string }>,
): Promise<void> {
  const { client, boardUrl } = await connect();
  const { result, sentence } = await work(client);
  print(options, result, printable(sentence));
  if (!boardUrl && !options.json) console.error("To follow the work, run `muster serve`.");
}
