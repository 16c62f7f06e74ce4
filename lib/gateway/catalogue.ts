import { calcPrice, type PriceCalculation, type Usage } from "@pydantic/genai-prices";
import { PROVIDERS, type ProviderName } from "../board/providers";
import type { Tokens } from "./exchange";

/** A model, as far as the catalogue needs to know it. One name has other prices at other providers. */
interface Listed {
  model: string;
  provider?: ProviderName;
  /** The catalogue knows more providers by their addresses than Muster does. */
  url?: string;
}

export function listedContext(listed: Listed): number | undefined {
  return lookUp(listed, {})?.model.context_window;
}

/** In USD. Some prices rise with the size of the input, or vary with the time of day. */
export function listedCost(listed: Listed, tokens: Tokens): number | undefined {
  const found = lookUp(listed, {
    input_tokens: tokens.inputTokens,
    output_tokens: tokens.outputTokens,
    cache_read_tokens: tokens.cachedTokens,
    cache_write_tokens: tokens.cacheWriteTokens,
  });
  // An entry with no figures may be a model whose price was never published.
  const isPriced = found?.model_price.output_mtok !== undefined || listed.model.endsWith(":free");
  return isPriced ? found?.total_price : undefined;
}

function lookUp({ model, provider, url }: Listed, usage: Usage): PriceCalculation | undefined {
  const providerId = provider && PROVIDERS[provider].catalogue;
  // Without a provider, the library would guess one from the model's name, and charge for a model that runs locally.
  if (provider ? !providerId : !url) return undefined;
  const options = providerId ? { providerId } : { providerApiUrl: url };
  return calcPrice(usage, model.replace(/^models\//, ""), options) ?? undefined;
}
