import type { Api } from "../../board/providers";

/** Stands where a provider's origin would, on Muster's own server. */
export const PROXY_PATH = "/gateway";

export interface Route {
  api: Api;
  /** What follows the endpoint's url, for this model. */
  path(model: string): string;
  /** Google says it in the path, and the others in the body. */
  streams?: boolean;
}

const FIXED_PATHS: Record<string, Api> = {
  "/v1/chat/completions": "openai",
  "/v1/responses": "openai-responses",
  "/v1/messages": "anthropic",
};

/** A key may open files, batches and billing too, so only the paths that ask a model for an answer have a route. */
export function routeOf(path: string): Route | undefined {
  const api = FIXED_PATHS[path];
  if (api) return { api, path: () => path.slice("/v1".length) };
  const verb = /^\/v1(?:beta)?\/models\/.+:(generateContent|streamGenerateContent)$/.exec(path)?.[1];
  if (!verb) return undefined;
  const streams = verb === "streamGenerateContent";
  return { api: "google", streams, path: (model) => `/models/${model}:${verb}${streams ? "?alt=sse" : ""}` };
}

/** The field that answers this path, if it asks only how long a prompt is. */
export function countFieldOf(path: string): string | undefined {
  if (path === "/v1/messages/count_tokens") return "input_tokens";
  return path.endsWith(":countTokens") ? "totalTokens" : undefined;
}
