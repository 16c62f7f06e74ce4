import type { ModelChoice } from "../config/models";
import type { Tokens } from "./exchange";

/** Anthropic, the one provider that charges for writing to its cache, asks a quarter more than for input. */
const CACHE_WRITE_MARKUP = 1.25;

/** In USD, or null if the model has no price. */
export function costOf(tokens: Tokens, { endpoint, model }: ModelChoice): number | null {
  if (endpoint.free) return 0;
  const price = endpoint.prices?.[model];
  if (!price) return null;
  const { inputTokens, outputTokens, cachedTokens, cacheWriteTokens = 0 } = tokens;
  const { input, output, cached = input, cacheWrite = input * CACHE_WRITE_MARKUP } = price;
  const fresh = inputTokens - cachedTokens - cacheWriteTokens;
  return (fresh * input + cachedTokens * cached + cacheWriteTokens * cacheWrite + outputTokens * output) / 1_000_000;
}

/** Code and JSON take more tokens than prose does, so this errs on the high side. */
export const CHARACTERS_PER_TOKEN = 3.5;

export function estimateTokens(characters: number): number {
  return Math.ceil(characters / CHARACTERS_PER_TOKEN);
}
