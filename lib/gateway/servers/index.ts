import { DEFAULTS } from "../../board/limits";
import type { ProviderName } from "../../board/providers";
import { keyHeaders } from "../../config/models";
import type { Connection } from "../exchange";
import { llamaCpp } from "./llama-cpp";
import { lmStudio } from "./lm-studio";
import { type Ask, type Inquiry, type LocalServer, listingSchema } from "./local-server";
import { ollama } from "./ollama";
import { vllm } from "./vllm";

const LOCAL_SERVERS: Partial<Record<ProviderName, LocalServer>> = {
  "llama.cpp": llamaCpp,
  vllm,
  lmstudio: lmStudio,
  ollama,
};

export const LOCAL_PROVIDERS = Object.keys(LOCAL_SERVERS) as ProviderName[];

const READ_MS = 5000;

export function localServerOf(provider: ProviderName | undefined): LocalServer | undefined {
  return provider && LOCAL_SERVERS[provider];
}

export async function recognise(inquiry: Inquiry): Promise<ProviderName | undefined> {
  const verdicts = await Promise.all(LOCAL_PROVIDERS.map((name) => LOCAL_SERVERS[name]?.recognise(inquiry)));
  return LOCAL_PROVIDERS[verdicts.indexOf(true)];
}

/** Gives nothing if the server is down or still starting, so that it is asked again later. */
export async function inquire(url: string, { fetch, apiKey }: Connection): Promise<Inquiry | undefined> {
  const root = url.replace(/\/v1$/, "");
  const headers = { "content-type": "application/json", ...keyHeaders("openai", apiKey) };
  const send = (address: string, body?: object) =>
    fetch(address, {
      headers,
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      // A POST may have to load a model.
      signal: AbortSignal.timeout(body ? DEFAULTS.requestTimeout * 1000 : READ_MS),
    }).catch(() => undefined);
  const read = async (response: Response | undefined) => {
    const json: unknown = await response?.json().catch(() => undefined);
    return response?.ok ? json : undefined;
  };

  const listing = await send(`${url}/models`);
  const models = listingSchema.safeParse(await read(listing)).data?.data ?? [];
  const ask: Ask = async (path, schema, body) => schema.safeParse(await read(await send(root + path, body))).data;
  return listing && listing.status < 500 ? { ask, models } : undefined;
}
