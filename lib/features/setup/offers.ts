import type { Endpoint } from "../../board/config";
import type { Offer } from "../../board/offer";
import { AGENT_PROGRAMS, type AgentProgram } from "../../board/profile";
import { PROVIDERS } from "../../board/providers";
import { PRESETS } from "../../runners/acp/presets";
import { isInstalled } from "./installed";
import { type FoundServer, findLocalServers } from "./local-servers";

interface KeyedApi {
  name: string;
  title: string;
  keys: [string, ...string[]];
  endpoint: Endpoint;
  model: string;
}

export const KEYED_APIS: KeyedApi[] = [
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
    model: "anthropic/claude-sonnet-4.6",
  },
];

const TOOLS = ["read", "write"];

/** For a server that is not running yet, or is somewhere else. */
const LOCAL: Offer = {
  name: "local",
  about: "A model server of your own, such as llama.cpp, Ollama or vLLM. Put in its address and its model's name.",
  endpoint: { api: "openai", url: "http://127.0.0.1:8080/v1", requests: 1, free: true },
  profile: { model: "local/qwen", tools: TOOLS },
};

/**
 * Looks at which variables are set, which programs are on PATH, and which model servers answer on this machine.
 * If none answers, the server of one's own is assumed to be at `url`.
 */
export async function findOffers(env: NodeJS.ProcessEnv, url = LOCAL.endpoint?.url): Promise<Offer[]> {
  const programs = await Promise.all(AGENT_PROGRAMS.map((agent) => programOffer(agent, env)));
  const servers = (await findLocalServers(env)).map(serverOffer);
  const assumed = { ...LOCAL, endpoint: { ...LOCAL.endpoint, url } };
  return [...programs, ...KEYED_APIS.map((api) => keyOffer(api, env)), ...(servers.length > 0 ? servers : [assumed])];
}

function serverOffer({ provider, url, model }: FoundServer, index: number): Offer {
  const name = index === 0 ? LOCAL.name : provider.replace(".", "");
  const server = `${PROVIDERS[provider].title} at ${new URL(url).host}`;
  const limit = model?.callsTools ? "" : " That model cannot call tools, so it only answers in words.";
  return {
    name,
    about: model
      ? `${server}, with ${model.name}.${limit}`
      : `${server}. It has no model yet: get one, and put in its name.`,
    endpoint: { ...LOCAL.endpoint, url },
    profile: { model: `${name}/${model?.name ?? "qwen"}`, tools: model?.callsTools === false ? [] : TOOLS },
  };
}

async function programOffer(agent: AgentProgram, env: NodeJS.ProcessEnv): Promise<Offer> {
  const { title, program, install } = PRESETS[agent];
  const offer = { name: agent, about: `${title}, on your own login.`, profile: { agent } };
  if (await isInstalled(program, env)) return agent === "gemini" ? geminiOffer(offer, env) : offer;
  // Claude Code and Codex speak the protocol through an adapter, which is installed apart from them.
  if (await isInstalled(agent, env)) return { ...offer, about: `${offer.about} It needs an adapter: ${install}` };
  return { ...offer, lacks: `Install it first: ${install}` };
}

/** Gemini CLI no longer has a login for personal accounts. */
function geminiOffer(offer: Offer, env: NodeJS.ProcessEnv): Offer {
  const { title } = PRESETS.gemini;
  if (env.GOOGLE_CLOUD_PROJECT) return { ...offer, about: `${title}, on your Google Cloud project.` };
  if (!env.GEMINI_API_KEY) return { ...offer, lacks: "Set GEMINI_API_KEY or GOOGLE_CLOUD_PROJECT first." };
  const profile = { ...offer.profile, env: ["GEMINI_API_KEY"] };
  return { ...offer, about: `${title}, paid for with the key in GEMINI_API_KEY.`, profile };
}

function keyOffer({ name, title, keys, endpoint, model }: KeyedApi, env: NodeJS.ProcessEnv): Offer {
  const keyEnv = keys.find((key) => env[key]);
  return {
    name,
    about: `${title}'s API, paid for with the key in ${keyEnv}.`,
    endpoint: { ...endpoint, keyEnv },
    profile: { model: `${name}/${model}`, tools: TOOLS },
    lacks: keyEnv ? undefined : `Set ${keys[0]} first.`,
  };
}
