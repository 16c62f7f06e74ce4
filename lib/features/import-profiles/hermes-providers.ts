import type { Endpoint } from "../../board/config";
import type { Api } from "../../board/providers";
import { urlOf } from "../../config/models";

const chat = (url: string, keyEnv?: string): Endpoint => ({ api: "openai", url, keyEnv });
const messages = (url: string, keyEnv: string): Endpoint => ({ api: "anthropic", url, keyEnv });

/** Hermes's providers that take a plain key, with the address and the variable that Hermes uses for each. */
export const PROVIDERS = new Map<string, Endpoint>([
  ["openrouter", chat("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY")],
  ["anthropic", { api: "anthropic", keyEnv: "ANTHROPIC_API_KEY" }],
  ["openai", { api: "openai-responses", keyEnv: "OPENAI_API_KEY" }],
  ["openai-api", { api: "openai-responses", keyEnv: "OPENAI_API_KEY" }],
  ["gemini", { api: "google", keyEnv: "GOOGLE_API_KEY" }],
  ["google", { api: "google", keyEnv: "GOOGLE_API_KEY" }],
  ["lmstudio", chat("http://127.0.0.1:1234/v1")],
  ["zai", chat("https://api.z.ai/api/paas/v4", "GLM_API_KEY")],
  ["kimi-coding", chat("https://api.moonshot.ai/v1", "KIMI_API_KEY")],
  ["kimi-coding-cn", chat("https://api.moonshot.cn/v1", "KIMI_CN_API_KEY")],
  ["minimax", messages("https://api.minimax.io/anthropic", "MINIMAX_API_KEY")],
  ["minimax-cn", messages("https://api.minimaxi.com/anthropic", "MINIMAX_CN_API_KEY")],
  ["alibaba", chat("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "DASHSCOPE_API_KEY")],
  ["deepseek", chat("https://api.deepseek.com/v1", "DEEPSEEK_API_KEY")],
  ["xai", chat("https://api.x.ai/v1", "XAI_API_KEY")],
  ["nvidia", chat("https://integrate.api.nvidia.com/v1", "NVIDIA_API_KEY")],
  ["ai-gateway", chat("https://ai-gateway.vercel.sh/v1", "AI_GATEWAY_API_KEY")],
  ["opencode-zen", chat("https://opencode.ai/zen/v1", "OPENCODE_ZEN_API_KEY")],
  ["kilocode", chat("https://api.kilo.ai/api/gateway", "KILOCODE_API_KEY")],
  ["huggingface", chat("https://router.huggingface.co/v1", "HF_TOKEN")],
  ["xiaomi", chat("https://api.xiaomimimo.com/v1", "XIAOMI_API_KEY")],
  ["arcee", chat("https://api.arcee.ai/api/v1", "ARCEEAI_API_KEY")],
]);

/** Those that Hermes reaches by a login of its own, or by a cloud's credentials. */
export const SIGNS_IN = /^(nous|openai-codex|copilot.*|.*-oauth|bedrock|vertex)$/;

export const API_MODES = new Map<string, Api>([
  ["chatcompletions", "openai"],
  ["codexresponses", "openai-responses"],
  ["anthropicmessages", "anthropic"],
]);

export function providerAt(url: string): string | undefined {
  const hostOf = (endpoint: Endpoint) => new URL(urlOf(endpoint)).host;
  return [...PROVIDERS].find(([, endpoint]) => hostOf(endpoint) === new URL(url).host)?.[0];
}
