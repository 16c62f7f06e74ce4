import type { ModelFacts } from "../board/model-facts";
import type { ModelChoice } from "../config/models";
import { listedCost } from "./catalogue";
import type { Tokens } from "./exchange";

/** Anthropic, the one provider that charges for writing to its cache, asks a quarter more than for input. */
export const CACHE_WRITE_MARKUP = 1.25;
/** Small enough to be charged at a model's lowest rate. */
const SAMPLE_TOKENS = 1000;

/** In USD, or null if the model has no price. The config outranks the catalogue. */
export function costOf(tokens: Tokens, choice: ModelChoice): number | null {
  const { endpoint, model } = choice;
  if (endpoint.free) return 0;
  const price = endpoint.prices?.[model];
  if (!price) return listedCost(choice, tokens) ?? null;
  const { inputTokens, outputTokens, cachedTokens, cacheWriteTokens = 0 } = tokens;
  const { input, output, cached = input, cacheWrite = input * CACHE_WRITE_MARKUP } = price;
  const fresh = inputTokens - cachedTokens - cacheWriteTokens;
  return (fresh * input + cachedTokens * cached + cacheWriteTokens * cacheWrite + outputTokens * output) / 1_000_000;
}

export function priceOf(choice: ModelChoice): ModelFacts["price"] {
  const cost = (inputTokens: number, outputTokens: number) =>
    costOf({ inputTokens, outputTokens, cachedTokens: 0 }, choice) ?? Number.NaN;
  const perMillion = (usd: number) => Number((((usd - cost(0, 0)) * 1_000_000) / SAMPLE_TOKENS).toPrecision(9));
  const [input, output] = [perMillion(cost(SAMPLE_TOKENS, 0)), perMillion(cost(0, SAMPLE_TOKENS))];
  if (Number.isNaN(input)) return null;
  const { free, prices } = choice.endpoint;
  return { input, output, source: free || prices?.[choice.model] ? "config" : "catalogue" };
}

/** Says how to give the model a price, if it has none. */
export function missingPrice(choice: ModelChoice): string | undefined {
  if (priceOf(choice)) return undefined;
  const { reference, endpointName, model, provider } = choice;
  const prices = `"prices: { ${model}: { input: USD, output: USD } }" for a million tokens`;
  const others = provider ? 'or "free: true"' : '"free: true", or the "provider" whose prices apply';
  return `${reference} has no price, so a limit in USD cannot hold it. Give the endpoint "${endpointName}" ${prices}, ${others}.`;
}

/** Code and JSON take more tokens than prose does, so this errs on the high side. */
export const BYTES_PER_TOKEN = 3.5;

export function estimateTokens(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}
