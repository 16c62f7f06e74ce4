import type { LanguageModelV3Message, LanguageModelV3ToolResultPart } from "@ai-sdk/provider";
import { traitsOf } from "../../board/providers";
import type { Model } from "../../gateway/exchange";
import { type Conversation, callsIn, type Part, type Turn } from "./conversation";

const UNFINISHED = {
  text: "This call was interrupted, and may or may not have taken effect. Check, and call it again if need be.",
  failed: true,
};

/** Providers that have no such markers ignore these. */
const CACHE_UP_TO_HERE = { anthropic: { cacheControl: { type: "ephemeral" } } };

/** The conversation as one model is to read it. Each prompt begins with the one before, so that caches stay warm. */
export function promptFor(model: Model, system: string, { briefing, steps }: Conversation): LanguageModelV3Message[] {
  const messages: LanguageModelV3Message[] = [];
  let unanswered = [briefing];
  for (const step of steps) {
    if (step.kind === "note") unanswered.push(step.text);
    const said = step.kind === "turn" ? fromTurn(step, model) : [];
    if (said.length === 0) continue;
    messages.push(...fromUser(unanswered), ...said);
    unanswered = [];
  }
  messages.push(...fromUser(unanswered));
  return [
    { role: "system", content: system, providerOptions: CACHE_UP_TO_HERE },
    ...messages.map((message, index) =>
      index === messages.length - 1 ? { ...message, providerOptions: CACHE_UP_TO_HERE } : message,
    ),
  ];
}

/** They make one message, since some chat templates refuse two from the user in a row. */
function fromUser(texts: string[]): LanguageModelV3Message[] {
  return texts.length > 0 ? [{ role: "user", content: [{ type: "text", text: texts.join("\n\n") }] }] : [];
}

function fromTurn(turn: Turn, reader: Model): LanguageModelV3Message[] {
  const isOwn = turn.model === reader.reference && !(turn.outdated && traitsOf(reader).signsHistory);
  const parts = isOwn ? turn.parts : turn.parts.flatMap(withoutReasoning);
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
function withoutReasoning({ providerOptions: _, ...part }: Part): Part[] {
  return part.type === "reasoning" ? [] : [part];
}
