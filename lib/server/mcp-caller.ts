import { Refusal } from "../board/refusal";
import { operationNames } from "../contract";
import type { Api, Caller } from "../mcp/caller";
import type { Call } from "../operations/call";
import { perform } from "./perform";
import { runWithToken } from "./run-token";

/** At /mcp, the tools call the operations in this process, with the rights of the request's token. */
export function callerOf(call: Call, board: string | undefined): Caller {
  return {
    board,
    closing: call.signal,
    ask: async (work, runToken) => work(apiOf(runToken === undefined ? call : asRun(runToken, call))),
  };
}

function apiOf(call: Call): Api {
  const methods = operationNames.map((name) => [
    name,
    (input: object, signal?: AbortSignal) => perform(name, input, { ...call, signal: signal ?? call.signal }),
  ]);
  return Object.fromEntries(methods);
}

/** The run may have ended: the operations on a claim then say how, and let a completion be repeated. */
function asRun(token: string, call: Call): Call {
  const run = runWithToken(token, call.store);
  if (!run) throw new Refusal("unauthenticated", "That token does not belong to a run.");
  return { ...call, actor: { role: "run", name: run.id }, scope: undefined };
}
