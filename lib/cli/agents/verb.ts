import type { Client } from "../../contract/client";
import { connect } from "../connect";
import { printable } from "../terminal";

export interface VerbOptions {
  json?: boolean;
}

/** Does one thing on the board, and prints what came back as JSON, or else a sentence about it. */
export async function perform(
  { json }: VerbOptions,
  work: (client: Client) => Promise<{ result: object; sentence: string }>,
): Promise<void> {
  const { client, boardUrl } = await connect();
  const { result, sentence } = await work(client);
  console.log(json ? JSON.stringify(result, null, 2) : printable(sentence));
  if (!boardUrl && !json) console.error("To follow the work, run `muster serve`.");
}
