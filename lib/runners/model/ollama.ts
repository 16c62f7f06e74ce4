import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { ReadableStream as NodeStream } from "node:stream/web";
import type { LanguageModelV3Message, LanguageModelV3Prompt, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { z } from "zod";
import { keyHeaders } from "../../config/models";
import { ProviderError, type Target } from "../../gateway/exchange";
import { type Body, fieldsOf } from "../../gateway/request-body";

/*
 * Ollama's own chat API. Its OpenAI-compatible one takes no context size, and drops the start of a prompt that does not
 * fit. This one takes a size, and can be told to refuse such a prompt.
 */

const chunkSchema = z.object({
  error: z.string().optional(),
  message: z
    .object({
      content: z.string().optional(),
      thinking: z.string().optional(),
      tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) })).nullish(),
    })
    .optional(),
  done: z.boolean().optional(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

interface Question {
  prompt: LanguageModelV3Prompt;
  tools?: object[];
}

export async function* askOllama(target: Target, question: Question): AsyncGenerator<LanguageModelV3StreamPart> {
  const { choice, apiKey, signal } = target;
  const response = await target.fetch(`${choice.url.replace(/\/v1$/, "")}/api/chat`, {
    method: "POST",
    headers: { "content-type": "application/json", ...keyHeaders("openai", apiKey) },
    body: JSON.stringify(bodyOf(target, question)),
    signal,
  });
  if (!response.ok || !response.body) throw await ProviderError.of(response);
  for await (const line of createInterface({ input: Readable.fromWeb(response.body as NodeStream) })) {
    if (line.trim()) yield* partsOf(chunkSchema.parse(JSON.parse(line)));
  }
}

/** `params` are written as for OpenAI's API. Here a few stand at the top, and the rest are options. */
function bodyOf({ choice, maxOutput }: Target, { prompt, tools }: Question): Body {
  const {
    keep_alive,
    reasoning_effort: effort,
    think = effort === "none" ? false : effort,
    options,
    ...rest
  } = {
    ...choice.settings.params,
  };
  const sampling = Object.entries({ ...rest, ...fieldsOf(options) }).map(([name, value]) => [
    name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    value,
  ]);
  return {
    model: choice.model,
    messages: prompt.flatMap(messagesOf),
    tools: tools?.map(fieldsOf).map(({ name, description, inputSchema: parameters }) => ({
      type: "function",
      function: { name, description, parameters },
    })),
    stream: true,
    truncate: false,
    shift: false,
    keep_alive,
    think,
    options: { ...Object.fromEntries(sampling), num_ctx: choice.context?.tokens, num_predict: maxOutput },
  };
}

function messagesOf(message: LanguageModelV3Message): Body[] {
  if (message.role === "system") return [{ role: "system", content: message.content }];
  if (message.role === "tool") {
    return message.content.flatMap((part) =>
      part.type === "tool-result" && "value" in part.output
        ? { role: "tool", tool_name: part.toolName, tool_call_id: part.toolCallId, content: part.output.value }
        : [],
    );
  }
  const textOf = (type: string) =>
    message.content.map((part) => (part.type === type && "text" in part ? part.text : "")).join("");
  const calls = message.content.flatMap((part) =>
    part.type === "tool-call" ? { id: part.toolCallId, function: { name: part.toolName, arguments: part.input } } : [],
  );
  const thinking = textOf("reasoning") || undefined;
  return [{ role: message.role, content: textOf("text"), thinking, tool_calls: calls.length > 0 ? calls : undefined }];
}

function* partsOf(chunk: z.output<typeof chunkSchema>): Generator<LanguageModelV3StreamPart> {
  const { error, message, done, done_reason: raw } = chunk;
  if (error) yield { type: "error", error: { message: error } };
  if (message?.thinking) yield { type: "reasoning-delta", id: "", delta: message.thinking };
  if (message?.content) yield { type: "text-delta", id: "", delta: message.content };
  for (const { function: call } of message?.tool_calls ?? []) {
    const input = JSON.stringify(call.arguments ?? {});
    yield { type: "tool-input-delta", id: "", delta: input };
    // The loop gives an id to a call that has none.
    yield { type: "tool-call", toolCallId: "", toolName: call.name, input };
  }
  if (!done) return;
  yield {
    type: "finish",
    finishReason: { unified: raw === "length" ? "length" : "other", raw },
    usage: {
      inputTokens: { total: chunk.prompt_eval_count, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
      outputTokens: { total: chunk.eval_count, text: undefined, reasoning: undefined },
    },
  };
}
