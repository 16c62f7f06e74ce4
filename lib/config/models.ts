import type { Config, Endpoint } from "../board/config";
import type { Profile } from "../board/profile";
import { type Api, apiOf, PROVIDERS, type ProviderName, providerAt } from "../board/providers";
import { noSuch } from "../board/words";

export interface ModelChoice {
  /** endpoint/model */
  reference: string;
  endpointName: string;
  endpoint: Endpoint;
  api: Api;
  /** Absent if neither the config nor the address tells. */
  provider?: ProviderName;
  /** Ends where the API's own paths begin, such as at /v1. */
  url: string;
  /** The name that the endpoint knows it by. */
  model: string;
  settings: NonNullable<Endpoint["models"]>[string];
}

const API_HOMES: Record<Api, { url: string; version: string }> = {
  openai: { url: "https://api.openai.com", version: "/v1" },
  "openai-responses": { url: "https://api.openai.com", version: "/v1" },
  anthropic: { url: "https://api.anthropic.com", version: "/v1" },
  google: { url: "https://generativelanguage.googleapis.com", version: "/v1beta" },
};

/** Splits `endpoint/model` at the first slash. Returns what is wrong with it, as text, if it names no model. */
export function findModel(reference: string, config: Config): ModelChoice | string {
  const endpoints = config.endpoints ?? {};
  const [endpointName = "", ...rest] = reference.split("/");
  const model = rest.join("/");
  if (!endpointName || !model) {
    const example = `${Object.keys(endpoints)[0] ?? "local"}/${endpointName || model}`;
    return `The model "${reference}" must be written endpoint/model, such as "${example}".`;
  }
  const endpoint = Object.hasOwn(endpoints, endpointName) ? endpoints[endpointName] : undefined;
  if (!endpoint) {
    return noSuch("endpoint", endpointName, Object.keys(endpoints), 'Define it under "endpoints" in the config.');
  }
  const url = urlOf(endpoint);
  const provider = endpoint.provider ?? providerAt(url);
  const settings = endpoint.models?.[model] ?? {};
  return { reference, endpointName, endpoint, api: apiOf(endpoint), provider, url, model, settings };
}

/** An ACP program's model that names no endpoint is the program's own, and Muster sees none of its traffic. */
export function usesGateway({ kind, model }: Pick<Profile, "kind" | "model">, config: Config): boolean {
  return kind === "model" || (kind === "acp" && model !== null && typeof findModel(model, config) !== "string");
}

/** Says which variable is missing, if the endpoint needs a key that the server does not have. */
export function missingKey({ endpointName, endpoint }: ModelChoice, env: NodeJS.ProcessEnv): string | undefined {
  if (!endpoint.keyEnv || env[endpoint.keyEnv]) return undefined;
  return `The endpoint "${endpointName}" needs the variable ${endpoint.keyEnv}. Set it where Muster starts.`;
}

/** The headers in which each API takes its key. */
export function keyHeaders(api: Api, key: string | undefined): Record<string, string> {
  if (!key) return {};
  if (api === "anthropic") return { "x-api-key": key };
  return api === "google" ? { "x-goog-api-key": key } : { authorization: `Bearer ${key}` };
}

/** Providers' own documents give the address both with and without its version. */
export function urlOf(endpoint: Endpoint): string {
  const api = apiOf(endpoint);
  const own = endpoint.provider && PROVIDERS[endpoint.provider].url;
  const url = (endpoint.url ?? own ?? API_HOMES[api].url).replace(/\/+$/, "");
  const versioned = api === "anthropic" ? url.endsWith("/v1") : new URL(url).pathname !== "/";
  return versioned ? url : url + API_HOMES[api].version;
}
