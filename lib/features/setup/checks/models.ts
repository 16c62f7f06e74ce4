import { z } from "zod";
import { type Api, PROVIDERS } from "../../../board/providers";
import { noSuch } from "../../../board/words";
import { withoutSecret } from "../../../config/censor";
import type { ModelChoice } from "../../../config/models";
import { keyHeaders } from "../../../config/models";
import { withoutCredentials } from "../../../config/proxy";
import { classify, type Failure } from "../../../gateway/errors";
import { ProviderError } from "../../../gateway/exchange";
import { proxyFor } from "../../../gateway/route";
import { fetchThrough } from "../../../gateway/transport";
import { type Finding, fine, problem } from "./finding";

const TIMEOUT_MS = 15_000;

/** How each API is asked for its models, which costs nothing. */
const REQUESTS: Record<Api, { query?: string; headers?: Record<string, string> }> = {
  openai: {},
  "openai-responses": {},
  anthropic: { query: "?limit=1000", headers: { "anthropic-version": "2023-06-01" } },
  google: { query: "?pageSize=1000" },
};

const listingSchema = z.union([
  z
    .object({ data: z.array(z.object({ id: z.string(), owned_by: z.unknown().optional() })) })
    // With one model loaded, llama.cpp answers to any name.
    .transform(({ data }) => ({
      models: data.map(({ id }) => id),
      takesAnyName: data.length === 1 && data[0]?.owned_by === "llamacpp",
    })),
  z.object({ models: z.array(z.object({ name: z.string() })) }).transform(({ models }) => ({
    models: models.map(({ name }) => name.replace(/^models\//, "")),
    takesAnyName: false,
  })),
]);

type Listing = z.output<typeof listingSchema>;

/** Returns what is wrong, as text, if the endpoint gives no list. */
export async function listModels(
  choice: ModelChoice,
  proxy: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<Listing | string> {
  const { query = "", headers } = REQUESTS[choice.api];
  const key = env[choice.endpoint.keyEnv ?? ""];
  const credential = keyHeaders(choice.api, key?.trim());
  let subject = `The endpoint "${choice.endpointName}" at ${withoutCredentials(choice.url)}`;
  try {
    const through = proxyFor(new URL(choice.url), proxy, env);
    if (through) subject += `, through the proxy ${new URL(through).host},`;
    const send = await fetchThrough(proxy, env);
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const get = async (path: string) => {
      const response = await send(choice.url + path, { headers: { ...headers, ...credential }, signal });
      if (!response.ok) throw await ProviderError.of(response);
      return response.json().catch(() => null);
    };
    const keyPath = choice.provider && PROVIDERS[choice.provider].keyPath;
    // A gateway in front of the provider may not pass this path on.
    if (keyPath)
      await get(keyPath).catch((error: unknown) =>
        error instanceof ProviderError && error.status === 401 ? Promise.reject(error) : null,
      );
    const listing = listingSchema.safeParse(await get(`/models${query}`));
    return listing.data ?? `${subject} answers, but not with a list of models. Check its "url" and "api".`;
  } catch (error) {
    return withoutSecret(`${subject} ${diagnose(classify(error, Date.now()), error, choice)}`, key);
  }
}

export function checkListing({ reference, model, endpointName }: ModelChoice, listing: Listing | string): Finding {
  if (typeof listing === "string") return problem(listing);
  // Providers list a model with its date, and Ollama with its tag, and both answer to the bare name too.
  const isListed = listing.models.some((id) => id === model || id.replace(/(-\d{8}|:latest)$/, "") === model);
  if (isListed || listing.takesAnyName) return fine(`${reference}: the endpoint answers, and has the model.`);
  const advice = noSuch("model", model, listing.models, "Correct the name in the config, or load that model.");
  return problem(`${reference}: the endpoint "${endpointName}" answers. ${advice}`);
}

function diagnose({ kind, cause }: Failure, error: unknown, { endpoint: { keyEnv } }: ModelChoice): string {
  const status = error instanceof ProviderError ? error.status : undefined;
  if (kind === "unreachable") return `does not answer (${cause}). Start it, or correct its "url".`;
  if (kind === "busy") return `is busy or down (${cause}). Try again later.`;
  if (kind === "quota") return `is out of quota (${cause}). Add credit, or wait for it to reset.`;
  if (kind !== "denied" || status === 404 || status === 405) {
    return `gives no list of models (${cause}). Check its "url" and "api".`;
  }
  if (keyEnv) return `refuses the key (${cause}). Put a valid one in ${keyEnv}.`;
  return `wants a key (${cause}). Name the variable that holds it in "keyEnv".`;
}
