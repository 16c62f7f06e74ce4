import type { Api } from "../../board/config";
import { keyHeaders, outputFieldOf } from "../../config/models";
import type { Target } from "../exchange";

export type Body = Record<string, unknown>;

/** Anthropic refuses a smaller allowance for thinking. */
const LEAST_THINKING = 1024;

/** The rest could carry the run's token, or choose another account. */
const PASSED_HEADERS = /^(accept|user-agent|anthropic-(version|beta)|openai-beta|session[-_]id)$/;

export function headersFor(api: Api, sent: Headers, apiKey: string | undefined): Record<string, string> {
  const passed = Object.fromEntries([...sent].filter(([name]) => PASSED_HEADERS.test(name)));
  return { ...passed, "content-type": "application/json", ...keyHeaders(api, apiKey) };
}

export function outputAskedIn(body: Body): number | undefined {
  const { max_completion_tokens, max_tokens, max_output_tokens, generationConfig } = body;
  const limits = [max_completion_tokens, max_tokens, max_output_tokens, fieldsOf(generationConfig).maxOutputTokens];
  return limits.find((limit): limit is number => typeof limit === "number" && limit > 0);
}

/** The program's request, for the chain's choice of model and within its settings. */
export function bodyFor(sent: Body, { choice, maxOutput }: Target): Body {
  const { api, model, settings } = choice;
  const limit = (field: string) => (maxOutput === undefined ? {} : { [field]: maxOutput });
  if (api === "google") {
    const { model: _model, ...body } = sent;
    const generationConfig = { ...fieldsOf(sent.generationConfig), ...settings.params, ...limit("maxOutputTokens") };
    return { ...body, generationConfig };
  }
  // Routers and Anthropic take further models to fall back on, which would lie outside the chain.
  const { models: _models, fallbacks: _fallbacks, ...own } = sent;
  const body: Body = { ...own, ...settings.params, model };
  if (api === "openai-responses") return { ...body, ...limit("max_output_tokens") };
  if (api === "anthropic") return withThinkingInside({ ...body, ...limit("max_tokens") });

  const newer = "max_completion_tokens" in body || outputFieldOf(choice) === "max_completion_tokens";
  const limited = newer ? { max_tokens: undefined, ...limit("max_completion_tokens") } : limit("max_tokens");
  const counted = body.stream ? { stream_options: { ...fieldsOf(body.stream_options), include_usage: true } } : {};
  return { ...body, ...limited, ...counted };
}

export function fieldsOf(value: unknown): Body {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

/** Thinking counts as output, so a lowered limit has to lower its allowance too. */
function withThinkingInside(body: Body): Body {
  const thinking = fieldsOf(body.thinking);
  const most = Number(body.max_tokens) - 1;
  if (!(Number(thinking.budget_tokens) > most)) return body;
  if (most >= LEAST_THINKING) return { ...body, thinking: { ...thinking, budget_tokens: most } };
  return { ...body, thinking: undefined, context_management: undefined };
}
