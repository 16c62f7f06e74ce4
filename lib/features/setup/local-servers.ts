import { PROVIDERS, type ProviderName } from "../../board/providers";
import { inquire, LOCAL_PROVIDERS, localServerOf, recognise } from "../../gateway/servers";
import { fetchThrough } from "../../gateway/transport";

export interface FoundServer {
  provider: ProviderName;
  url: string;
  /** Absent if it has none that chats. */
  model?: { name: string; callsTools: boolean };
}

const NOT_FOR_CHAT = /embed|rerank/i;
const MODELS_ASKED_ABOUT = 20;

/** The model servers that answer at their usual ports on this machine, or where their own variables say. */
export async function findLocalServers(env: NodeJS.ProcessEnv): Promise<FoundServer[]> {
  const addresses = new Set(LOCAL_PROVIDERS.flatMap((provider) => addressOf(provider, env) ?? []));
  const fetch = await fetchThrough(undefined, env);
  const found = await Promise.all([...addresses].map((url) => lookAt(url, fetch)));
  return found.filter((server) => server !== undefined);
}

function addressOf(provider: ProviderName, { OLLAMA_HOST, LLAMA_ARG_PORT }: NodeJS.ProcessEnv): string | undefined {
  const usual = new URL(PROVIDERS[provider].url ?? "");
  if (provider === "llama.cpp" && LLAMA_ARG_PORT) usual.port = LLAMA_ARG_PORT;
  if (provider !== "ollama" || !OLLAMA_HOST) return usual.href;
  if (OLLAMA_HOST.includes("://")) return URL.parse("/v1", OLLAMA_HOST.replace("0.0.0.0", "127.0.0.1"))?.href;
  // The setter keeps the usual port if it is given none.
  usual.host = OLLAMA_HOST.replace(/^(0\.0\.0\.0|(?=:))/, "127.0.0.1");
  return usual.href;
}

async function lookAt(url: string, fetch: typeof globalThis.fetch): Promise<FoundServer | undefined> {
  const inquiry = await inquire(url, { fetch, apiKey: undefined });
  const provider = inquiry && (await recognise(inquiry));
  if (!inquiry || !provider) return undefined;
  const names = inquiry.models.map(({ id }) => id).filter((name) => !NOT_FOR_CHAT.test(name));
  const models = await Promise.all(
    names.slice(0, MODELS_ASKED_ABOUT).map(async (name) => ({
      name,
      callsTools: (await localServerOf(provider)?.callsTools?.(name, inquiry)) ?? true,
    })),
  );
  return { provider, url, model: models.find(({ callsTools }) => callsTools) ?? models[0] };
}
