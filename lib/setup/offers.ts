import type { Endpoint } from "../board/config";
import type { Offer } from "../board/offer";
import { AGENT_PROGRAMS, type AgentProgram } from "../board/profile";
import { PRESETS } from "../runners/acp/presets";
import { isInstalled } from "./installed";

interface Provider {
  name: string;
  title: string;
  keys: [string, ...string[]];
  endpoint: Endpoint;
  model: string;
}

const PROVIDERS: Provider[] = [
  {
    name: "anthropic",
    title: "Anthropic",
    keys: ["ANTHROPIC_API_KEY"],
    endpoint: { api: "anthropic" },
    model: "claude-sonnet-4-6",
  },
  {
    name: "openai",
    title: "OpenAI",
    keys: ["OPENAI_API_KEY"],
    endpoint: { api: "openai-responses" },
    model: "gpt-5.4",
  },
  {
    name: "google",
    title: "Google",
    keys: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"],
    endpoint: { api: "google" },
    model: "gemini-flash-latest",
  },
  {
    name: "openrouter",
    title: "OpenRouter",
    keys: ["OPENROUTER_API_KEY"],
    endpoint: { api: "openai", url: "https://openrouter.ai/api/v1" },
    model: "openrouter/auto",
  },
];

const TOOLS = ["read", "write"];

/** Always on offer, since only a probe of the network could tell whether one is there. */
const LOCAL: Offer = {
  name: "local",
  about: "A model server of your own, such as llama.cpp, Ollama or vLLM. Put in its address and its model's name.",
  endpoint: { api: "openai", url: "http://127.0.0.1:8080/v1", requests: 1, free: true },
  profile: { model: "local/qwen", tools: TOOLS },
};

/** Looks only at which variables are set and which programs are on PATH. */
export async function findOffers(env: NodeJS.ProcessEnv): Promise<Offer[]> {
  const programs = await Promise.all(AGENT_PROGRAMS.map((agent) => programOffer(agent, env)));
  return [...programs, ...PROVIDERS.map((provider) => keyOffer(provider, env)), LOCAL];
}

async function programOffer(agent: AgentProgram, env: NodeJS.ProcessEnv): Promise<Offer> {
  const { title, program, install } = PRESETS[agent];
  const offer = { name: agent, about: `${title}, on your own login.`, profile: { agent } };
  if (await isInstalled(program, env)) return offer;
  // Claude Code and Codex speak the protocol through an adapter, which is installed apart from them.
  if (await isInstalled(agent, env)) return { ...offer, about: `${offer.about} It needs an adapter: ${install}` };
  return { ...offer, lacks: `Install it first: ${install}` };
}

function keyOffer({ name, title, keys, endpoint, model }: Provider, env: NodeJS.ProcessEnv): Offer {
  const keyEnv = keys.find((key) => env[key]);
  return {
    name,
    about: `${title}'s API, paid for with the key in ${keyEnv}.`,
    endpoint: { ...endpoint, keyEnv },
    profile: { model: `${name}/${model}`, tools: TOOLS },
    lacks: keyEnv ? undefined : `Set ${keys[0]} first.`,
  };
}
