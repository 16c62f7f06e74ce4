import { unescape as decode } from "node:querystring";
import { Refusal } from "../../board/refusal";
import type { Failure } from "../../board/webhook";
import { type Clock, withTimeout } from "../../system/clock";
import type { Message } from "./formats";

export const TIMEOUT_SECONDS = 15;

interface Means {
  fetch: typeof fetch;
  clock: Clock;
  stop: AbortSignal;
}

/**
 * Posts a message, and says why if it did not arrive. A failure is told by its status or code alone: the words of an
 * error, or of an answer, may repeat the address.
 */
export function send(to: URL, message: Message, { fetch, clock, stop }: Means): Promise<Failure | undefined> {
  return withTimeout(clock, TIMEOUT_SECONDS * 1000, [stop], async (signal) => {
    try {
      const response = await fetch(to.origin + to.pathname + to.search, {
        method: "POST",
        headers: { "User-Agent": "Muster", ...credentialsOf(to), ...message.headers },
        body: message.body,
        redirect: "manual",
        signal,
      });
      await response.body?.cancel().catch(() => {});
      return response.ok ? undefined : refusalOf(response);
    } catch (error) {
      if (error instanceof Refusal) return { error: error.message };
      if (signal.aborted && !stop.aborted)
        return { error: `The receiver did not answer within ${TIMEOUT_SECONDS} seconds.` };
      return { error: `The receiver cannot be reached${codeOf(error)}. Check the webhook's address, and any proxy.` };
    }
  });
}

function credentialsOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { Authorization: `Basic ${Buffer.from(decode(`${username}:${password}`)).toString("base64")}` };
}

function refusalOf({ status, headers }: Response): Failure {
  const advice = status < 400 ? " Redirects are not followed, so give the final address." : "";
  const pauseSeconds = Number(headers.get("Retry-After")) || undefined;
  return { error: `The receiver answered ${status}.${advice}`, final: status === 410, pauseSeconds };
}

/** The innermost cause is the informative one. */
function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return "";
  if (error.cause instanceof Error) return codeOf(error.cause);
  return "code" in error ? ` (${error.code})` : "";
}
