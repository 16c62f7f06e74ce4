import type { LanguageModelV3Message, LanguageModelV3ToolResultPart } from "@ai-sdk/provider";
import { type Conversation, callsIn, type Part, type Turn } from "./conversation";

const UNFINISHED = {
  text: "This call was interrupted, and may or may not have taken effect. Check, and call it again if need be.",
  failed: true,
};

/** Providers that have no such markers ignore these. */
const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: "ephemeral" } } };

/** The conversation as one model is to read it. Each prompt begins with the one before, so that caches stay warm. */
export function promptFor(model: string, system: string, { briefing, steps }: Conversation): LanguageModelV3Message[] {
  const messages = [
    fromUser(briefing),
    ...steps.flatMap((step) => (step.kind === "note" ? fromUser(step.text) : fromTurn(step, model))),
  ];
  return [
    { role: "system", content: system, providerOptions: CACHE_UP_TO_HERE },
    ...messages.map((message, index) =>
      index === messages.length - 1 ? { ...message, providerOptions: CACHE_UP_TO_HERE } : message,
    ),
  ];
}

function fromUser(text: string): LanguageModelV3Message {
  return { role: "user", content: [{ type: "text", text }] };
}

function fromTurn(turn: Turn, reader: string): LanguageModelV3Message[] {
  const parts = turn.model === reader ? turn.parts : turn.parts.flatMap(forAnotherModel);
  const results = callsIn(turn).map(({ toolCallId, toolName }): LanguageModelV3ToolResultPart => {
    const { text, failed } = turn.results[toolCallId] ?? UNFINISHED;
    return {
      type: "tool-result",
      toolCallId,
      toolName,
      output: { type: failed ? "error-text" : "text", value: text || "(no output)" },
    };
  });
  const spoke = parts.some(({ type }) => type !== "reasoning");
  return [
    ...(spoke ? [{ role: "assistant" as const, content: parts }] : []),
    ...(results.length > 0 ? [{ role: "tool" as const, content: results }] : []),
  ];
}

/** Reasoning and its signatures mean something only to the model that made them, and others refuse them. */
function forAnotherModel({ providerOptions: _, ...part }: Part): Part[] {
  return part.type === "reasoning" ? [] : [part];
}
