import { APICallError } from "ai";
import { messageOf } from "../board/refusal";
import { shorten } from "../board/words";

/** Why a request got no answer, in the terms that decide what to do about it. */
export type RequestFailure =
  | { kind: "unreachable"; cause: string }
  | { kind: "busy"; cause: string; retryAfterMs?: number }
  | { kind: "refused"; cause: string };

const PASSING_STATUSES = new Set([402, 408, 409, 429]);

/** Goes by status and error code alone: the words of a message may be anything that a model or a user wrote. */
export function classify(error: unknown): RequestFailure {
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  const code = systemCodeOf(error);
  if (!APICallError.isInstance(error) || status === undefined || status < 300) {
    return code ? { kind: "unreachable", cause: code } : { kind: "refused", cause: wordsOf(error) };
  }
  const cause = `${status} ${wordsOf(error)}`;
  if (status < 500 && !PASSING_STATUSES.has(status)) return { kind: "refused", cause };
  return { kind: "busy", cause, retryAfterMs: retryAfterMs(error.responseHeaders ?? {}) };
}

function retryAfterMs(headers: Record<string, string>): number | undefined {
  const { "retry-after-ms": exact, "retry-after": secondsOrDate = "" } = headers;
  const readings = [Number(exact), Number(secondsOrDate) * 1000, Date.parse(secondsOrDate) - Date.now()];
  return readings.find((ms) => ms > 0);
}

function systemCodeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return systemCodeOf(error.cause) ?? ("code" in error && typeof error.code === "string" ? error.code : undefined);
}

/** An error in the middle of a stream is the provider's own JSON object. */
function wordsOf(error: unknown): string {
  const message = typeof error === "object" && error !== null && "message" in error ? error.message : error;
  return shorten(messageOf(message), 1000);
}
