import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import type { Api } from "../../board/config";
import { isMapping, spelling } from "../../config/document/check";
import { outputFieldOf } from "../../config/models";
import type { Target } from "../../gateway/exchange";
import { paced } from "./pacing";

interface Settings {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

/** Each provider's SDK is loaded when it is first needed. */
const MODELS: Record<Api, (settings: Settings, model: string) => Promise<LanguageModelV3>> = {
  openai: async (settings, model) =>
    (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
      ...settings,
      name: "compatible",
      includeUsage: true,
      transformRequestBody: ({ max_tokens, ...body }) => ({
        ...body,
        [outputFieldOf({ url: settings.baseURL })]: max_tokens,
      }),
    })(model),
  "openai-responses": async (settings, model) =>
    (await import("@ai-sdk/openai")).createOpenAI(settings).responses(model),
  anthropic: async (settings, model) => (await import("@ai-sdk/anthropic")).createAnthropic(settings)(model),
  google: async (settings, model) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings)(model),
};

/** The parameters that every provider has, each under a name of its own, which the SDK knows. */
const PORTABLE = ["temperature", "topP", "topK", "presencePenalty", "frequencyPenalty", "seed", "stopSequences"];

/** A model to call, and the options that its `params` call for. Other params go into the request as they are. */
export async function connect({ choice, apiKey, fetch, heard }: Target) {
  const options: Partial<LanguageModelV3CallOptions> = {};
  const extra: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(choice.settings.params ?? {})) {
    // Servers that speak OpenAI's protocol take top_k, which its SDK would leave out.
    const portable =
      choice.api === "openai" && name.includes("_")
        ? undefined
        : PORTABLE.find((known) => spelling(known) === spelling(name));
    Object.assign(portable ? options : extra, { [portable ?? name]: value });
  }

  const send: typeof fetch = async (address, init) => {
    const body =
      Object.keys(extra).length > 0 ? JSON.stringify(merge(JSON.parse(String(init?.body)), extra)) : init?.body;
    const response = await fetch(address, { ...init, body });
    heard(0);
    return paced(response);
  };
  // Given no key, an SDK would look for one in the environment, and send it to whatever address this is.
  const model = await MODELS[choice.api]({ baseURL: choice.url, apiKey: apiKey ?? "", fetch: send }, choice.model);
  return { model, options };
}

function merge(base: unknown, extra: unknown): unknown {
  if (!isMapping(base) || !isMapping(extra)) return extra;
  const merged = Object.entries(extra).map(([key, value]) => [key, merge(base[key], value)]);
  return { ...base, ...Object.fromEntries(merged) };
}
