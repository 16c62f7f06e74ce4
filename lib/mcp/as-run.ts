import { z } from "zod";
import { Refusal } from "../board/refusal";
import type { Api, Caller } from "./caller";

/** A run's id and its token, as one word. The agent keeps it, so a claim outlasts a connection and a restart. */
export const claimField = z.string('must be the "claim" that you were given').describe("What the claim tool gave you.");

export async function asRun<Result>(
  claim: string,
  { ask }: Caller,
  work: (api: Api, id: string) => Promise<Result>,
): Promise<Result> {
  const [, id, token] = /^(\w+)\.([\w-]+)$/.exec(claim.trim()) ?? [];
  try {
    if (id && token) return await ask((api) => work(api, id), token);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "unauthenticated")) throw error;
  }
  throw new Refusal(
    "bad_input",
    'That is not a valid claim. Give "claim" exactly as the claim tool gave it, with its dot.',
  );
}
