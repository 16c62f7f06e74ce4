export const APIS = ["openai", "openai-responses", "anthropic", "google"] as const;
export type Api = (typeof APIS)[number];

/** The ways in which a provider's requests differ from the plain form of its API. */
export interface Traits {
  /** Its newer models refuse `max_tokens`, which is the only name that many other servers know. */
  outputField?: "max_completion_tokens";
  /** It refuses `reasoning_content` in a request, or requires it on each earlier turn that called tools. */
  reasoningContent?: "refused" | "required";
  /** It refuses an earlier tool call that lacks a thought signature. */
  signsCalls?: true;
  /** It refuses signed reasoning once anything that came before it has changed. */
  signsHistory?: true;
  /** It refuses a user's message straight after a tool's result, and a call's id that is not 9 letters and digits. */
  strictTurns?: true;
  /** It compiles tools' schemas into a grammar, which a `pattern` or a large bound breaks. */
  plainSchemas?: true;
  /** It charges more for the input that it writes to its cache. */
  billsCacheWrites?: true;
}

interface Provider extends Traits {
  title: string;
  /** Its own address, for an endpoint that gives none. */
  url?: string;
  /** The API that it speaks there. Default: openai. */
  api?: Api;
  /** The provider's host names. A self-hosted server has none, so Muster asks the server what it is. */
  hosts?: RegExp;
  /** Its id in the catalogue of prices. */
  catalogue?: string;
  /** The provider lists its models for any key, so Muster requests this path to learn whether a key is valid. */
  keyPath?: string;
}

const TABLE = {
  openai: {
    title: "OpenAI",
    url: "https://api.openai.com/v1",
    hosts: /(^|\.)api\.openai\.com$/,
    catalogue: "openai",
    outputField: "max_completion_tokens",
  },
  anthropic: {
    title: "Anthropic",
    url: "https://api.anthropic.com/v1",
    api: "anthropic",
    hosts: /^api\.anthropic\.com$/,
    catalogue: "anthropic",
  },
  google: {
    title: "Google",
    url: "https://generativelanguage.googleapis.com/v1beta",
    api: "google",
    hosts: /(generativelanguage|aiplatform)\.googleapis\.com$/,
    catalogue: "google",
    signsCalls: true,
  },
  azure: {
    title: "Azure OpenAI",
    hosts: /\.((openai|cognitiveservices|services\.ai)\.azure\.com|azure-api\.net)$/,
    catalogue: "azure",
    outputField: "max_completion_tokens",
  },
  openrouter: {
    title: "OpenRouter",
    url: "https://openrouter.ai/api/v1",
    hosts: /(^|\.)openrouter\.ai$/,
    catalogue: "openrouter",
    keyPath: "/key",
  },
  cerebras: {
    title: "Cerebras",
    url: "https://api.cerebras.ai/v1",
    hosts: /^api\.cerebras\.ai$/,
    catalogue: "cerebras",
    reasoningContent: "refused",
  },
  deepseek: {
    title: "DeepSeek",
    url: "https://api.deepseek.com/v1",
    hosts: /^api\.deepseek\.com$/,
    catalogue: "deepseek",
    reasoningContent: "required",
  },
  fireworks: {
    title: "Fireworks",
    url: "https://api.fireworks.ai/inference/v1",
    hosts: /^api\.fireworks\.ai$/,
    catalogue: "fireworks",
  },
  groq: {
    title: "Groq",
    url: "https://api.groq.com/openai/v1",
    hosts: /^api\.groq\.com$/,
    catalogue: "groq",
    reasoningContent: "refused",
  },
  mistral: {
    title: "Mistral",
    url: "https://api.mistral.ai/v1",
    hosts: /\.mistral\.ai$/,
    catalogue: "mistral",
    strictTurns: true,
  },
  moonshotai: {
    title: "Moonshot AI (Kimi)",
    url: "https://api.moonshot.ai/v1",
    hosts: /^api\.(moonshot\.(ai|cn)|kimi\.com)$/,
    catalogue: "moonshotai",
    reasoningContent: "required",
  },
  together: {
    title: "Together",
    url: "https://api.together.xyz/v1",
    hosts: /^api\.together\.(xyz|ai)$/,
    catalogue: "together",
  },
  xai: { title: "xAI", url: "https://api.x.ai/v1", hosts: /(^|\.)api\.x\.ai$/, catalogue: "x-ai" },
  ollama: { title: "Ollama", url: "http://127.0.0.1:11434/v1" },
  "llama.cpp": { title: "llama.cpp", url: "http://127.0.0.1:8080/v1", plainSchemas: true },
  vllm: { title: "vLLM", url: "http://127.0.0.1:8000/v1" },
  lmstudio: { title: "LM Studio", url: "http://127.0.0.1:1234/v1", plainSchemas: true },
} satisfies Record<string, Provider>;

export type ProviderName = keyof typeof TABLE;
export const PROVIDERS: Record<ProviderName, Provider> = TABLE;
export const PROVIDER_NAMES = Object.keys(TABLE) as [ProviderName, ...ProviderName[]];

/** Other names by which people know a provider. */
export const PROVIDER_ALIASES: Record<string, ProviderName> = {
  gemini: "google",
  kimi: "moonshotai",
  moonshot: "moonshotai",
  llamacpp: "llama.cpp",
  "llama-cpp": "llama.cpp",
};

/** These traits go with a family of models, whoever serves it. */
const FAMILIES: [RegExp, Traits][] = [
  [/claude/i, { signsHistory: true, billsCacheWrites: true }],
  [/^(gpt-[5-9]|o[1-9])\b/, { outputField: "max_completion_tokens" }],
  [/(mi[sx]|dev|magi|code|mini)s?tral/i, { strictTurns: true }],
];

/** The API that an endpoint speaks, from its settings as they are written. */
export function apiOf({ api, url, provider }: { api?: unknown; url?: unknown; provider?: unknown }): Api {
  const own = url ? undefined : PROVIDER_NAMES.find((name) => name === provider);
  return APIS.find((known) => known === api) ?? (own && PROVIDERS[own].api) ?? "openai";
}

export function providerAt(url: string): ProviderName | undefined {
  const { hostname } = new URL(url);
  return PROVIDER_NAMES.find((name) => PROVIDERS[name].hosts?.test(hostname));
}

export function traitsOf({ provider, api, model }: { provider?: ProviderName; api: Api; model: string }): Traits {
  const families = FAMILIES.filter(([pattern]) => pattern.test(api === "anthropic" ? "claude" : model));
  return Object.assign({}, provider && PROVIDERS[provider], ...families.map(([, traits]) => traits));
}
