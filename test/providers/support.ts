import { providerThat } from "../support/acp-provider";
import { serveHere, withAgent } from "../support/agents";

export const ONE_ATTEMPT = { attempts: 1 };
export const refusal = (message, more = {}) => ({ status: 400, error: { message, ...more } });

/** A board whose agent talks to a mock of this provider, over OpenAI's chat completions. */
export function withProvider(provider, script, { model = "m", endpoint, profile, ...more } = {}) {
  return withAgent(script, {
    ...more,
    endpoint: { provider, ...endpoint },
    profile: { model: `local/${model}`, ...ONE_ATTEMPT, ...profile },
  });
}

/** A board whose agent talks to a mock of any of the four APIs. */
export async function overApi(api, script, { endpoint, profile } = {}) {
  const provider = await providerThat(script);
  const endpoints = { e: { api, url: provider.url, ...endpoint } };
  const board = await serveHere({ endpoints, profiles: { agent: { model: "e/m", ...ONE_ATTEMPT, ...profile } } });
  return Object.assign(board, { provider });
}

/** The mocks of local servers take four characters of a request for a token. */
export const tokensIn = ({ messages, tools }) => Math.ceil(JSON.stringify([messages, tools]).length / 4);

/** Has a mock model answer as Ollama does, on both of its APIs, cutting prompts where Ollama would. */
export function asOllama(model, { trained = 131_072, tools = true, parameters } = {}) {
  const { script } = model;
  const running = [];
  model.listed = ["m:latest"];
  model.routes = {
    "/api/version": { version: "0.24.0" },
    "/api/show": {
      parameters,
      capabilities: tools ? ["completion", "tools"] : ["completion"],
      model_info: { "qwen3.context_length": trained, "qwen3.vision.context_length": 77 },
    },
    "/api/generate": () => running.push({ name: "m:latest", context_length: 4096 }),
    "/api/ps": { models: running },
  };
  model.script = async (request) => {
    const { body, url } = request;
    const context = Math.min(trained, body.options?.num_ctx ?? 4096);
    if (body.tools && !tools) return refusal("m does not support tools");
    const fits = tokensIn(body) <= context;
    if (!fits && body.truncate === false) return refusal("the input length exceeds the context length");
    const reply = fits ? await script(request) : "What would you like me to do?";
    const { text = "", calls = [], finish = "stop" } = typeof reply === "string" ? { text: reply } : reply;
    const input = Math.min(tokensIn(body), context);
    if (url !== "/api/chat") return { text, calls, usage: { input } };
    const tool_calls = calls.map(({ name, input }) => ({ function: { name, arguments: input } }));
    const end = { done: true, done_reason: finish, prompt_eval_count: input, eval_count: 10 };
    const lines = [{ message: { content: text, tool_calls } }, end].map((line) => `${JSON.stringify(line)}\n`);
    return { write: (response) => response.end(lines.join("")) };
  };
}

/** By provider, the routes at which a server tells that its model has this context. */
export const CONTEXT_ROUTES = {
  "llama.cpp": (n_ctx) => ({ "/props": { default_generation_settings: { n_ctx } } }),
  vllm: (max_model_len) => ({ "/v1/models": { data: [{ id: "m", owned_by: "vllm", max_model_len }] } }),
  lmstudio: (loaded_context_length) => ({
    "/api/v0/models": { data: [{ id: "m", state: "loaded", max_context_length: 131_072, loaded_context_length }] },
  }),
};
