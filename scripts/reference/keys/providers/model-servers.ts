import { figure } from "../../../../lib/board/prose";
import type { ProviderName, Traits } from "../../../../lib/board/providers";
import { apiOf, PROVIDER_ALIASES, PROVIDER_NAMES, PROVIDERS, traitsOf } from "../../../../lib/board/providers";
import { LOCAL_PROVIDERS } from "../../../../lib/gateway/servers";
import { WANTED_CONTEXT } from "../../../../lib/gateway/servers/local-server";
import { code, codeList, table } from "../../markdown";
import { prose } from "../../prose";
import { topic } from "../section";

const TRAITS: Record<keyof Traits, (traits: Traits) => string> = {
  outputField: ({ outputField }) => `Sends the limit on output as \`${outputField}\`.`,
  reasoningContent: ({ reasoningContent }) =>
    reasoningContent === "refused"
      ? "Sends no `reasoning_content`."
      : "Sends `reasoning_content` on every turn that called tools.",
  signsCalls: () => "Sends each tool call's thought signature back.",
  signsHistory: () => "Leaves out signed thinking once the history before it has been shortened.",
  strictTurns: () => "Puts no user message straight after a tool's result, and gives calls ids of 9 characters.",
  plainSchemas: () => "Takes patterns and large bounds out of tools' schemas.",
  billsCacheWrites: () => "Counts input that is written to the cache at its own price.",
};

/** What the provider's own SDK or the reading of its errors does, which is no trait of a request. */
const BESIDES: Partial<Record<ProviderName, string>> = {
  anthropic: "Marks what may be cached.",
  azure: "Needs a `url` that ends in `/openai/v1`.",
  google: "Rests only the model whose daily quota is spent.",
  openrouter: "Sends `reasoning_details` back, marks what may be cached, and shows the upstream cause of an error.",
  xai: "Counts reasoning as output.",
};

const CONTEXTS: Partial<Record<ProviderName, string>> = {
  ollama: `Muster asks for the model's \`context\` in the config, or else its Modelfile's \`num_ctx\`, or else ${figure(WANTED_CONTEXT)} tokens. It never asks for more than the model was trained for.`,
  "llama.cpp": "It is the context of one slot. Raise it with `--ctx-size`.",
  vllm: "It is the server's `max_model_len`. Raise it with `--max-model-len`.",
  lmstudio: `It is the context of the loaded model. If the model is not loaded, Muster loads it with its \`context\` or ${figure(WANTED_CONTEXT)} tokens.`,
};

function treatmentOf(traits: Traits): string {
  return Object.entries(TRAITS)
    .flatMap(([trait, describe]) => (trait in traits ? describe(traits) : []))
    .join(" ");
}

function cellsOf(name: ProviderName): string[] {
  const { title, url } = PROVIDERS[name];
  const aliases = Object.keys(PROVIDER_ALIASES).filter((alias) => PROVIDER_ALIASES[alias] === name);
  return [[name, ...aliases].map(code).join(", "), title, url ? code(url) : "None"];
}

const HOSTED = table(
  ["`provider`", "Name", "Usual address", "`api`", "What Muster does for it"],
  PROVIDER_NAMES.filter((name) => !LOCAL_PROVIDERS.includes(name)).map((name) => [
    ...cellsOf(name),
    code(apiOf({ provider: name })),
    [treatmentOf(PROVIDERS[name]), BESIDES[name]].join(" ").trim(),
  ]),
);

const FAMILY_EXAMPLES = { Claude: "claude", "OpenAI's reasoning models": "o1", Mistral: "mistral" };

const BY_FAMILY = table(
  ["Models", "What Muster does for them"],
  Object.entries(FAMILY_EXAMPLES).map(([family, model]) => [family, treatmentOf(traitsOf({ api: "openai", model }))]),
);

const LOCAL = table(
  ["`provider`", "Name", "Usual address", "Its context"],
  LOCAL_PROVIDERS.map((name) => [...cellsOf(name), CONTEXTS[name] ?? ""]),
);

const PLAIN = LOCAL_PROVIDERS.filter((name) => PROVIDERS[name].plainSchemas);

const hosted = topic(
  "Hosted providers",
  prose`
    Muster knows each of these by its address, or by the endpoint's \`provider\`. Each has its own
    [prices](config.md#endpointsprices).

    ${HOSTED}

    Some families of models get the same treatment whoever serves them:

    ${BY_FAMILY}

    Muster always tells the Responses API to store nothing.`,
);

const local = topic(
  "Local servers",
  prose`
    Muster recognises a local server by asking it. Its context is a setting, and is often far below what its model can
    take. Each run asks for the context and keeps within it. If a card's briefing and tools cannot fit, the card falls
    back or is blocked before any request.

    ${LOCAL}

    - The built-in agent uses Ollama's own API, because only that API takes a context size and can refuse a prompt that
      does not fit. An agent program cannot use it and gets Ollama's default, so start Ollama with a larger
      \`OLLAMA_CONTEXT_LENGTH\`.
    - ${codeList(PLAIN)} compile tools' schemas into a grammar, so Muster takes patterns and large bounds out of the
      schemas.
    - Ollama and llama.cpp say whether a model can call tools. A model that cannot may still do the cards of a profile
      with \`tools: []\`, and its answer is the handoff. A card that needs tools, an \`output\` or a verdict is blocked.
    - A server that Muster does not know may drop the start of a long prompt and say nothing. If it counts fewer tokens
      than the prompt has words, Muster discards the answer and the card says so. That misses a small cut, so give such
      a model its \`context\`.`,
);

export const serverTopics = [hosted, local];
