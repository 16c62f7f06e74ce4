import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { isMapping, spelling } from "../../config/document/check";
import type { Target } from "../../gateway/exchange";
import { fieldsOf, fitBody } from "../../gateway/request-body";
import { askOllama } from "./ollama";
import { paced } from "./pacing";
import { sdkFor } from "./sdks";

type Question = Pick<LanguageModelV3CallOptions, "prompt" | "tools" | "providerOptions">;

/** The parameters that every provider has, each under a name of its own, which the SDK knows. */
const PORTABLE = ["temperature", "topP", "topK", "presencePenalty", "frequencyPenalty", "seed", "stopSequences"];

/** Puts a question to the target's model, with the `params` of its settings, and gives the answer as it comes. */
export async function streamFrom(
  target: Target,
  question: Question,
): Promise<AsyncIterable<LanguageModelV3StreamPart>> {
  const { choice, apiKey, maxOutput, signal, heard } = target;
  // Pings and comments hold no answer, so an SDK passes them over, but they show that the server is alive.
  const listen: typeof fetch = async (address, init) => paced(await target.fetch(address, init), () => heard(""));
  if (choice.provider === "ollama" && choice.measured) return askOllama({ ...target, fetch: listen }, question);

  const options: Partial<LanguageModelV3CallOptions> = {};
  const extra: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(choice.settings.params ?? {})) {
    // Servers that speak OpenAI's protocol take top_k, which its SDK would leave out.
    const portable =
      choice.api === "openai" && name.includes("_")
        ? undefined
        : PORTABLE.find((known) => spelling(known) === spelling(name));
    Object.assign(portable ? options : extra, { [portable ?? name]: value });
  }

  const send: typeof fetch = (address, init) => {
    const body = fieldsOf(merge(JSON.parse(String(init?.body)), extra));
    return listen(address, { ...init, body: JSON.stringify(fitBody(body, target)) });
  };
  // Given no key, an SDK would look for one in the environment, and send it to whatever address this is.
  const model = await sdkFor(choice)({ baseURL: choice.url, apiKey: apiKey ?? "", fetch: send }, choice.model);
  return (await model.doStream({ ...options, ...question, maxOutputTokens: maxOutput, abortSignal: signal })).stream;
}

function merge(base: unknown, extra: unknown): unknown {
  if (!isMapping(base) || !isMapping(extra)) return extra;
  const merged = Object.entries(extra).map(([key, value]) => [key, merge(base[key], value)]);
  return { ...base, ...Object.fromEntries(merged) };
}
