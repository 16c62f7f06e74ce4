import type { Api } from "../../board/providers";
import { keyHeaders } from "../../config/models";
import type { Target } from "../exchange";
import { type Body, fieldsOf, fitBody } from "../request-body";

/** Only these headers are passed on. Others could carry the run's token, or choose another account. */
const PASSED_HEADERS = /^(accept|user-agent|anthropic-(version|beta)|openai-beta|session[-_]id)$/;

export function headersFor(api: Api, sent: Headers, apiKey: string | undefined): Record<string, string> {
  const passed = Object.fromEntries([...sent].filter(([name]) => PASSED_HEADERS.test(name)));
  return { ...passed, "content-type": "application/json", ...keyHeaders(api, apiKey) };
}

/** The program's request, for the chain's choice of model and within its settings. */
export function bodyFor(sent: Body, target: Target): Body {
  const { api, model, settings } = target.choice;
  if (api === "google") {
    const { model: _model, ...body } = sent;
    return fitBody({ ...body, generationConfig: { ...fieldsOf(sent.generationConfig), ...settings.params } }, target);
  }
  // Routers and Anthropic take further models to fall back on, which would lie outside the chain.
  const { models: _models, fallbacks: _fallbacks, ...own } = sent;
  const counted = api === "openai" &&
    Boolean(own.stream) && { stream_options: { ...fieldsOf(own.stream_options), include_usage: true } };
  return fitBody({ ...own, ...settings.params, model, ...counted }, target);
}
