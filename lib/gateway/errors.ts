import { z } from "zod";
import { messageOf } from "../board/refusal";
import { shorten } from "../board/words";
import { ProviderError } from "./exchange";

/** Why a request got no answer, in the terms that decide what to do about it. */
export type Failure = { cause: string } & (
  | { kind: "unreachable" }
  | { kind: "busy" | "quota"; retryAfterMs?: number }
  | { kind: "denied" }
  | { kind: "too_long" | "rejected"; error: ProviderError }
);

const detailSchema = z.looseObject({
  message: z.string().optional(),
  type: z.string().nullish(),
  code: z.union([z.string(), z.number()]).nullish(),
  details: z.unknown().optional(),
});

const QUOTA_CODES = /^(insufficient_quota|billing_error|billing_hard_limit_reached)$/;
const TOO_LONG_CODES = /^(context_length_exceeded|exceed_context_size_error|request_too_large)$/;

/*
 * These few cases have no code of their own at some providers, so the provider's own message is all there is to go
 * by. It is read only on the one status that each comes with, and never is a model's or a user's text.
 */
const TOO_LONG_WORDS =
  /prompt is too long|maximum context length|context (length|window|size|limit)|input token count/i;
const SPEND_LIMIT_WORDS = /credit balance|(usage|spend) limits?/i;
const BAD_KEY_REASON = /API_KEY_INVALID/;

/** Classifies an error once, by its status and its code. */
export function classify(error: unknown, now: number): Failure {
  if (!(error instanceof ProviderError)) return { kind: "unreachable", cause: networkCause(error) };
  const { status, headers, body } = error;
  const { message = body, type, code, details } = detailOf(body);
  const hasCode = (codes: RegExp) => codes.test(String(type)) || codes.test(String(code));
  const structure = JSON.stringify(details ?? "");
  const cause = `${status} ${shorten(message.trim(), 500)}`.trim();
  const retryAfterMs = retryAfter(headers, structure, now);

  const daily = status === 429 && /PerDay/.test(structure);
  const spent = (status === 400 || status === 429) && SPEND_LIMIT_WORDS.test(message);
  // Google gives a day's quota the same short delay as a minute's.
  if (daily) return { kind: "quota", cause };
  if (status === 402 || hasCode(QUOTA_CODES) || spent) return { kind: "quota", cause, retryAfterMs };
  if (status === 413 || hasCode(TOO_LONG_CODES) || (status === 400 && TOO_LONG_WORDS.test(message))) {
    return { kind: "too_long", cause, error };
  }
  if ([408, 409, 429].includes(status) || status >= 500) return { kind: "busy", cause, retryAfterMs };
  if ([401, 403, 404, 405].includes(status) || BAD_KEY_REASON.test(structure)) return { kind: "denied", cause };
  return { kind: "rejected", cause, error };
}

/** Providers put the details under `error`, or at the top, and Google sometimes in a list of one. */
function detailOf(body: string): z.infer<typeof detailSchema> {
  try {
    const [json] = [JSON.parse(body)].flat();
    return typeof json.error === "string" ? { message: json.error } : detailSchema.parse(json.error ?? json);
  } catch {
    return {};
  }
}

function retryAfter(headers: Record<string, string>, structure: string, now: number): number | undefined {
  const { "retry-after-ms": exact, "retry-after": secondsOrDate = "" } = headers;
  const googleSeconds = /"retryDelay":"([\d.]+)s"/.exec(structure)?.[1];
  const readings = [
    Number(exact),
    Number(secondsOrDate) * 1000,
    Date.parse(secondsOrDate) - now,
    Number(googleSeconds) * 1000,
  ];
  const given = readings.find((ms) => ms > 0 && Number.isFinite(ms));
  return given && Math.ceil(given);
}

/** The innermost cause is the one that says something, such as ECONNREFUSED. */
function networkCause(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error);
  if (error.cause instanceof Error) return networkCause(error.cause);
  return "code" in error && /^E[A-Z_]+$/.test(String(error.code)) ? String(error.code) : shorten(error.message, 300);
}
