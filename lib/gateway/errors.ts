import { z } from "zod";
import { messageOf } from "../board/refusal";
import { shorten } from "../board/words";
import { ProviderError } from "./exchange";
import { resetIn } from "./resets";

/** Why a request got no answer, in the terms that decide what to do about it. */
export type Failure = { cause: string } & (
  | { kind: "unreachable" }
  /** A server that `crashed` gave no sign of being overloaded, so the request itself may be the cause. */
  | { kind: "busy"; retryAfterMs?: number; crashed: boolean }
  | { kind: "quota"; retryAfterMs?: number; of: "account" | "model" }
  | { kind: "denied" }
  | { kind: "too_long" | "too_much_output" | "rejected"; error: ProviderError }
);

const detailSchema = z.looseObject({
  message: z.string().optional(),
  type: z.string().nullish(),
  code: z.union([z.string(), z.number()]).nullish(),
  details: z.unknown().optional(),
  /** OpenRouter's message is only "Provider returned error", with the provider's own answer here. */
  metadata: z.looseObject({ raw: z.unknown().optional() }).nullish(),
});

type Detail = z.infer<typeof detailSchema>;

const QUOTA_CODES =
  /^(insufficient_quota|billing_error|billing_hard_limit_reached|usage_limit_reached|exceeded_current_quota_error)$/;
const TOO_LONG_CODES = /^(context_length_exceeded|exceed_context_size_error|request_too_large)$/;

/*
 * These few cases have no code of their own at some providers, so the provider's own message is all there is to go
 * by. It is read only on the statuses that each comes with, and never is a model's or a user's text.
 */
const TOO_LONG_WORDS = anyOf(
  /(prompt|input) is too long/, // Anthropic, Bedrock
  /context (length|window|size|limit)/, // OpenAI, Mistral, OpenRouter and the local servers
  /input token count/, // Google
  /maximum (prompt|model) length/, // xAI, vLLM
  /exceeded model token limit/, // Kimi
  /reduce the length of the messages/, // Groq, Cerebras
);
/** One request is above the whole limit for a minute, so no wait would let it through. */
const ABOVE_RATE_WORDS = /^request too large/i;
const OUTPUT_FIELD = /max(imum)?[_ ]?((completion|output|new)[_ ]?)?tokens/i;
const OUT_OF_RANGE_WORDS = /too (large|high)|exceeds|range|less than|at most|maximum (allowed|value)|<=/i;
const SPEND_LIMIT_WORDS = /credit balance|(usage|spend) limits?/i;
const BAD_KEY_REASON = /API_KEY_INVALID/;
const OVERLOADED = [503, 529];

/** Classifies an error once, by its status and its code. */
export function classify(error: unknown, now: number): Failure {
  if (!(error instanceof ProviderError)) return { kind: "unreachable", cause: networkCause(error) };
  const { status, body } = error;
  const { message = body, type, code, details } = withUpstream(detailOf(body));
  const hasCode = (codes: RegExp) => codes.test(String(type)) || codes.test(String(code));
  const says = (statuses: number[], words: RegExp) => statuses.includes(status) && words.test(message);
  const structure = JSON.stringify(details ?? "");
  const cause = `${status} ${shorten(message.trim(), 500)}`.trim();
  const retryAfterMs = resetIn(error, now);

  // Google gives a day's quota the same short delay as a minute's.
  if (status === 429 && /PerDay/.test(structure)) return { kind: "quota", of: "model", cause };
  if (status === 402 || hasCode(QUOTA_CODES) || says([400, 429], SPEND_LIMIT_WORDS)) {
    return { kind: "quota", of: "account", cause, retryAfterMs };
  }
  const tooLong = hasCode(TOO_LONG_CODES) || says([400, 422], TOO_LONG_WORDS) || says([429], ABOVE_RATE_WORDS);
  if (status === 413 || tooLong) return { kind: "too_long", cause, error };
  if (says([400, 422], OUTPUT_FIELD) && OUT_OF_RANGE_WORDS.test(message)) {
    return { kind: "too_much_output", cause, error };
  }
  if ([408, 409, 429].includes(status) || status >= 500) {
    const crashed = status >= 500 && !OVERLOADED.includes(status) && type !== "overloaded_error" && !retryAfterMs;
    return { kind: "busy", cause, retryAfterMs, crashed };
  }
  if ([401, 403, 404, 405].includes(status) || BAD_KEY_REASON.test(structure)) return { kind: "denied", cause };
  return { kind: "rejected", cause, error };
}

/** Providers put the details under `error`, or at the top, and Google sometimes in a list of one. */
function detailOf(body: string): Detail {
  try {
    const [json] = [JSON.parse(body)].flat();
    return typeof json.error === "string" ? { message: json.error } : detailSchema.parse(json.error ?? json);
  } catch {
    return {};
  }
}

function withUpstream(detail: Detail): Detail {
  const raw = detail.metadata?.raw;
  if (!raw) return detail;
  const body = typeof raw === "string" ? raw : JSON.stringify(raw);
  const upstream = detailOf(body);
  return { ...detail, ...upstream, message: [detail.message, upstream.message ?? body].filter(Boolean).join(": ") };
}

/** The innermost cause is the informative one, such as ECONNREFUSED. */
function networkCause(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error);
  if (error.cause instanceof Error) return networkCause(error.cause);
  return "code" in error && /^E[A-Z_]+$/.test(String(error.code)) ? String(error.code) : shorten(error.message, 300);
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "i");
}
