import type { LanguageModelV3FinishReason } from "@ai-sdk/provider";
import type { Api } from "../../board/providers";
import { shorten } from "../../board/words";
import type { Ending } from "../../gateway/exchange";

/** Providers' own words for a model that chose to stop. An SDK's reading will not do: some take any word for a normal one. */
const NORMAL = ["stop", "end_turn", "stop_sequence", "eos", "eos_token", "tool_calls", "tool_use", "function_call"];

/** Gives nothing if the stream ended with no word of why. */
export function endingOf({ unified, raw }: LanguageModelV3FinishReason, api: Api, calls: number): Ending | undefined {
  if (unified === "tool-calls" && calls === 0) return { kind: "broken", reason: "its tool call did not arrive" };
  // The Responses API gives a reason only for an answer that is incomplete.
  const word = raw ?? (api === "openai-responses" && unified !== "other" ? unified.replace("-", "_") : undefined);
  if (word === undefined) return undefined;
  const isNormal = NORMAL.includes(word.toLowerCase());
  const reason = shorten(word, 100);
  if (unified === "content-filter") return { kind: "filtered", reason: isNormal ? "refusal" : reason };
  if (unified === "length") return { kind: "cut_off" };
  return isNormal ? { kind: "normal" } : { kind: "broken", reason };
}
