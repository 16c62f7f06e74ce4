import { Untrusted } from "@/lib/board/project-trust";
import { contract, operationNames } from "@/lib/contract";
import type { Client } from "@/lib/contract/client";

/** Resolves with whether the owner trusted the project file of this repository. */
type AskForTrust = (root: string) => Promise<boolean>;

let askForTrust: AskForTrust | undefined;

/** Returns the function that stops the asking. */
export function whenUntrusted(ask: AskForTrust): () => void {
  askForTrust = ask;
  return () => {
    askForTrust = undefined;
  };
}

/** Holds any request that is refused for want of trust while the owner is asked, and then sends it again. */
export function withTrustGate(client: Client): Client {
  const gated = operationNames
    .filter((name) => contract[name].method === "POST")
    .map((name) => [name, (input: never, signal?: AbortSignal) => sendTrusted(() => client[name](input, signal))]);
  return { ...client, ...Object.fromEntries(gated) };
}

async function sendTrusted(send: () => Promise<unknown>): Promise<unknown> {
  try {
    return await send();
  } catch (error) {
    if (error instanceof Untrusted && (await askForTrust?.(error.root))) return sendTrusted(send);
    throw error;
  }
}
