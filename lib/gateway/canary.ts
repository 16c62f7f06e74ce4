import type { Api } from "../board/providers";
import type { Exchange } from "./exchange";
import { exchangeOf } from "./proxy/forward";
import type { Route } from "./proxy/routes";
import type { Body } from "./request-body";

const TEXT = "Say OK.";
const MOST_OUTPUT = 16;
const CHAT = { messages: [{ role: "user", content: TEXT }] };

const REQUESTS: Record<Api, { path: Route["path"]; body: Body }> = {
  openai: { path: () => "/chat/completions", body: CHAT },
  "openai-responses": { path: () => "/responses", body: { input: TEXT } },
  anthropic: { path: () => "/messages", body: CHAT },
  google: {
    path: (model) => `/models/${model}:generateContent`,
    body: { contents: [{ role: "user", parts: [{ text: TEXT }] }] },
  },
};

/** The smallest request that a model can answer, which tells a server that is down from one that fails on one request. */
export function canaryFor(api: Api): Exchange<boolean> {
  const { path, body } = REQUESTS[api];
  const headers = new Headers(api === "anthropic" ? { "anthropic-version": "2023-06-01" } : {});
  return {
    ...exchangeOf({ route: { api, path }, headers, body }, { begun: false, pass() {} }),
    maxOutput: MOST_OUTPUT,
  };
}
