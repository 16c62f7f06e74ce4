import {
  APICallError,
  type LanguageModelV3StreamPart,
  type LanguageModelV3Usage,
  type SharedV3ProviderMetadata,
} from "@ai-sdk/provider";
import { messageOf } from "../../board/refusal";
import { isMapping } from "../../config/document/check";
import { type Performed, ProviderError, type Target, type Tokens } from "../../gateway/exchange";
import { outputByTotal } from "../../gateway/proxy/tally";
import type { TranscriptWriter } from "../../system/transcript-file";
import { callsIn, type Part } from "./conversation";
import { endingOf } from "./endings";

export type Transcript = Pick<TranscriptWriter, "append" | "endTurn" | "breakOff">;

export interface Answer {
  parts: Part[];
  /** It reached the limit on output before it was over. */
  cutOff: boolean;
}

/** Stands for the input of a call that was not valid JSON, since providers refuse to be sent that back. */
export const UNREADABLE = "unreadable";

/** Reads a model's stream to its end, writing its words to the transcript as they come. */
export async function readAnswer(
  stream: AsyncIterable<LanguageModelV3StreamPart>,
  transcript: Transcript,
  { heard, choice }: Pick<Target, "heard" | "choice">,
): Promise<Performed<Answer>> {
  const parts = new Map<string, Part>();
  for await (const piece of stream) {
    heard("delta" in piece ? piece.delta : "");
    switch (piece.type) {
      case "text-start":
      case "text-delta":
      case "text-end":
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end": {
        const type = piece.type.startsWith("text") ? "text" : "reasoning";
        const delta = "delta" in piece ? piece.delta : "";
        const known = parts.get(type + piece.id);
        const text = (known && "text" in known ? known.text : "") + delta;
        parts.set(type + piece.id, {
          type,
          text,
          providerOptions: withMetadata(known?.providerOptions, piece.providerMetadata),
        });
        if (delta) transcript.append(type === "text" ? "text" : "thought", delta);
        break;
      }
      case "tool-call": {
        const { toolCallId, toolName, input, providerMetadata: providerOptions } = piece;
        parts.set(`call${parts.size}`, {
          type: "tool-call",
          toolCallId,
          toolName,
          input: parseInput(input),
          providerOptions,
        });
        break;
      }
      case "error":
        throw errorInStream(piece.error);
      case "finish": {
        const said = [...parts.values()].filter((part) => part.type !== "text" || part.text.trim());
        const calls = callsIn({ parts: said }).length;
        const ending = endingOf(piece.finishReason, choice.api, calls);
        if (!ending) break;
        const value = { parts: said, cutOff: ending.kind === "cut_off" };
        const expectsMore = ending.kind === "normal" && calls > 0;
        return { value, ending, tokens: tokensOf(piece.usage), expectsMore };
      }
    }
  }
  throw new Error("its answer broke off, or was not a model's");
}

/** What the gateway classifies: the server's own answer if it gave one, and otherwise the network's error. */
export function asGatewayError(error: unknown): unknown {
  if (!APICallError.isInstance(error) || error.statusCode === undefined || error.statusCode < 300) return error;
  return new ProviderError(error.statusCode, error.responseHeaders ?? {}, error.responseBody ?? error.message);
}

/** An error that comes after the status line is the provider's own object, which may carry the status it stands for. */
function errorInStream(error: unknown): unknown {
  if (error instanceof Error) return error;
  const detail = isMapping(error) ? (isMapping(error.error) ? error.error : error) : { message: messageOf(error) };
  const stated = typeof detail.code === "number" && detail.code >= 400 ? detail.code : undefined;
  return new ProviderError(stated ?? (detail.type === "invalid_request_error" ? 400 : 500), {}, JSON.stringify(detail));
}

function withMetadata(known: SharedV3ProviderMetadata | undefined, more: SharedV3ProviderMetadata = {}) {
  const merged = Object.entries(more).map(([provider, values]) => [provider, { ...known?.[provider], ...values }]);
  return merged.length > 0 ? { ...known, ...Object.fromEntries(merged) } : known;
}

function parseInput(json: string): Record<string, unknown> {
  try {
    const input: unknown = JSON.parse(json.trim() || "{}");
    if (isMapping(input)) return input;
  } catch {
    // The model is told, in the call's result.
  }
  return { [UNREADABLE]: json.slice(0, 200) };
}

function tokensOf({ inputTokens: input, outputTokens: output, raw = {} }: LanguageModelV3Usage): Tokens | undefined {
  // No request is empty, so a count of nothing means that the server does not count.
  if (!input.total) return undefined;
  return {
    inputTokens: input.total,
    outputTokens: Math.max(output.total ?? 0, outputByTotal(raw)),
    cachedTokens: input.cacheRead ?? 0,
    cacheWriteTokens: input.cacheWrite,
  };
}
