import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { Api, ProviderName } from "../../board/providers";
import type { Model } from "../../gateway/exchange";

interface Settings {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
}

/** Each SDK is loaded when it is first needed. */
type Sdk = (settings: Settings, model: string) => Promise<LanguageModelV3>;

const BY_API: Record<Api, Sdk> = {
  // It sends a call's thought signature back only under this name, and any server may stand in front of Gemini.
  openai: async (settings, model) =>
    (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
      ...settings,
      name: "google",
      includeUsage: true,
    })(model),
  "openai-responses": async (settings, model) =>
    (await import("@ai-sdk/openai")).createOpenAI(settings).responses(model),
  anthropic: async (settings, model) => (await import("@ai-sdk/anthropic")).createAnthropic(settings)(model),
  google: async (settings, model) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings)(model),
};

/** These providers each have their own dialect of OpenAI's chat completions, and a package that knows it. */
const BY_PROVIDER: Partial<Record<ProviderName, Sdk>> = {
  cerebras: async (settings, model) => (await import("@ai-sdk/cerebras")).createCerebras(settings)(model),
  deepseek: async (settings, model) => (await import("@ai-sdk/deepseek")).createDeepSeek(settings)(model),
  groq: async (settings, model) => (await import("@ai-sdk/groq")).createGroq(settings)(model),
  mistral: async (settings, model) => (await import("@ai-sdk/mistral")).createMistral(settings)(model),
  moonshotai: async (settings, model) => (await import("@ai-sdk/moonshotai")).createMoonshotAI(settings)(model),
  openrouter: async (settings, model) =>
    (await import("@openrouter/ai-sdk-provider"))
      .createOpenRouter({ ...settings, compatibility: "strict" })
      .chat(model),
  xai: async (settings, model) => (await import("@ai-sdk/xai")).createXai(settings).chat(model),
};

export function sdkFor({ api, provider }: Model): Sdk {
  return (api === "openai" && provider && BY_PROVIDER[provider]) || BY_API[api];
}
