import { describeContext, FIGURE_SOURCES } from "../board/model-facts";
import { count } from "../board/words";
import { type Exchange, type Model, ProviderError, type Sent } from "./exchange";
import { contextAdvice } from "./models";
import { localServerOf } from "./servers";
import { LEAST_ROOM, type Sizing, THINNEST } from "./sizing";

/** No server has a smaller context than this, so a smaller count was not cut to fit one. */
const SMALLEST_CONTEXT = 2000;
const WORD = /\p{L}+|\p{N}+/gu;

/** Shortens a request until it fits the model's context. Says so, with the fix, if it cannot be made to. */
export async function fitToContext<Value>(
  exchange: Exchange<Value>,
  model: Model,
  sizing: Sizing,
): Promise<string | undefined> {
  const excess = () => sizing.excess(exchange.bytes(model), model);
  while (excess() > 0 && (await exchange.shorten?.(excess(), model)));
  const { context, reference } = model;
  // If the figure may be wrong and the provider refuses requests that are too long, the provider decides.
  if (!context || context.source === "catalogue" || !(exchange.shorten || model.measured)) return undefined;
  const needed = sizing.tokensIn(exchange.bytes(model)) + LEAST_ROOM;
  if (needed <= context.tokens) return undefined;
  const has = `a context of ${describeContext(context.tokens)}, ${FIGURE_SOURCES[context.source]}`;
  return `The card's briefing and tools need about ${count(needed, "token")}, and ${reference} has ${has}. ${contextAdvice(model)}`;
}

/** Uses the words and the code that tell agent programs to shorten their history. */
export function refusalForLength(cause: string): Sent<never> {
  const error = {
    type: "invalid_request_error",
    code: "context_length_exceeded",
    message: `prompt is too long. ${cause}`,
  };
  return { kind: "rejected", cause, error: new ProviderError(400, {}, JSON.stringify({ type: "error", error })) };
}

/**
 * Some servers drop the start of a prompt that is too long, and say nothing. Every word takes at least one token, so a
 * count below the number of words gives them away. Says so, with the fix.
 */
export function findCut<Value>(exchange: Exchange<Value>, model: Model, inputTokens: number): string | undefined {
  const mayCut = model.provider ? localServerOf(model.provider) : model.api === "openai";
  if (!mayCut || inputTokens < SMALLEST_CONTEXT) return undefined;
  const filled = model.measured && inputTokens === model.context?.tokens;
  const isThin = exchange.bytes(model) > inputTokens * THINNEST;
  if (!filled && !(isThin && (exchange.text().match(WORD)?.length ?? 0) > inputTokens)) return undefined;
  const cut = `The server of ${model.reference} read only ${count(inputTokens, "token")} of a longer prompt, and dropped the rest.`;
  return `${cut} ${contextAdvice(model)}`;
}
