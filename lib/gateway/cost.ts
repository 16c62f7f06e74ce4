import type { Usage } from "../board/usage";
import type { ModelChoice } from "../config/models";

/** In USD, or null if the model has no price. */
export function costOf({ inputTokens, outputTokens, cachedTokens }: Omit<Usage, "usd">, choice: ModelChoice) {
  if (choice.endpoint.free) return 0;
  const price = choice.endpoint.prices?.[choice.model];
  if (!price) return null;
  const input = (inputTokens - cachedTokens) * price.input + cachedTokens * (price.cached ?? price.input);
  return (input + outputTokens * price.output) / 1_000_000;
}
