import type { Client } from "../contract/client";
import { connect } from "./connect";
import { printable } from "./terminal";

export interface OutputOptions {
  json?: boolean;
}

type Deed<Result> = (client: Client) => Promise<{ result: Result; sentence: string }>;

export function printJson(result: unknown): void {
  console.log(JSON.stringify(result, null, 2));
}

export function print({ json }: OutputOptions, result: object, text: string): void {
  if (json) printJson(result);
  else console.log(text);
}

/** Does one thing on the board, and prints what came back as JSON, or else a sentence about it. */
export async function perform(options: OutputOptions, work: Deed<object>): Promise<void> {
  await performAndReturn(options, work);
}

export async function performAndReturn<Result extends object>(
  options: OutputOptions,
  work: Deed<Result>,
): Promise<Result> {
  const { client, boardUrl } = await connect();
  const { result, sentence } = await work(client);
  print(options, result, printable(sentence));
  if (!boardUrl && !options.json) console.error("To follow the work, run `muster serve`.");
  return result;
}
