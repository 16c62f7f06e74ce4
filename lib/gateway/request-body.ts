import { type Traits, traitsOf } from "../board/providers";
import { sha256 } from "../system/ids";
import type { Target } from "./exchange";

export type Body = Record<string, unknown>;

/** Anthropic refuses a smaller allowance for thinking. */
const LEAST_THINKING = 1024;
/** llama.cpp writes a bound out as so many repetitions, and refuses a grammar with more than this. */
const LARGEST_BOUND = 2000;
const BOUNDS = /^(min|max)(Length|Items)$/;
/** What Google documents for a call that none of its models made. */
const NO_SIGNATURE = { google: { thought_signature: "skip_thought_signature_validator" } };

/** A request as its provider takes it, within the limit on output. The built-in agent's and programs' both pass here. */
export function fitBody(body: Body, { choice, maxOutput }: Pick<Target, "choice" | "maxOutput">): Body {
  const traits = traitsOf(choice);
  const limit = Math.min(maxOutput, outputAskedIn(body) ?? maxOutput);
  const plain = traits.plainSchemas && body.tools ? { ...body, tools: withPlainSchemas(body.tools) } : body;
  switch (choice.api) {
    case "google":
      return { ...body, generationConfig: { ...fieldsOf(body.generationConfig), maxOutputTokens: limit } };
    case "anthropic":
      return withThinkingInside({ ...plain, max_tokens: limit });
    case "openai-responses":
      // If `store` is left out, the provider keeps the conversation.
      return { store: false, ...plain, max_output_tokens: limit };
    case "openai": {
      const field = "max_completion_tokens" in body ? "max_completion_tokens" : (traits.outputField ?? "max_tokens");
      const messages = Array.isArray(body.messages) ? fitMessages(body.messages.map(fieldsOf), traits) : body.messages;
      return { ...plain, messages, max_tokens: undefined, [field]: limit };
    }
  }
}

export function outputAskedIn(body: Body): number | undefined {
  const { max_completion_tokens, max_tokens, max_output_tokens, generationConfig } = body;
  const limits = [max_completion_tokens, max_tokens, max_output_tokens, fieldsOf(generationConfig).maxOutputTokens];
  return limits.find((limit): limit is number => typeof limit === "number" && limit > 0);
}

export function thinkingAskedIn(body: Body): number {
  return Number(fieldsOf(body.thinking).budget_tokens) || 0;
}

export function fieldsOf(value: unknown): Body {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

function fitMessages(messages: Body[], traits: Traits): Body[] {
  return messages.flatMap<Body>((message, index) => {
    if (message.role === "assistant") return fitTurn(message, traits);
    if (!traits.strictTurns) return message;
    if (message.role === "tool") return { ...message, tool_call_id: shortId(message.tool_call_id) };
    return messages[index - 1]?.role === "tool" ? [{ role: "assistant", content: "Noted." }, message] : message;
  });
}

/** A turn may be another model's, or have had no reasoning, and then lacks what the provider looks for. */
function fitTurn(turn: Body, { reasoningContent, signsCalls, strictTurns }: Traits): Body {
  const fitted = reasoningContent === "refused" ? { ...turn, reasoning_content: undefined } : turn;
  if (!Array.isArray(turn.tool_calls)) return fitted;
  const calls = turn.tool_calls.map(fieldsOf).map((call, index) => ({
    ...(signsCalls && index === 0 && { extra_content: NO_SIGNATURE }),
    ...call,
    ...(strictTurns && { id: shortId(call.id) }),
  }));
  const reasoning = reasoningContent === "required" && { reasoning_content: turn.reasoning_content || "(none)" };
  return { ...fitted, ...reasoning, tool_calls: calls };
}

function shortId(id: unknown): string {
  return /^[a-z\d]{9}$/i.test(String(id)) ? String(id) : sha256(String(id)).slice(0, 9);
}

/** A tool checks its own input, so nothing is lost. A property that is named "pattern" has a schema, and stays. */
function withPlainSchemas(tools: unknown): unknown {
  return JSON.parse(JSON.stringify(tools), (key, value: unknown) => {
    const breaks = key === "pattern" ? typeof value === "string" : BOUNDS.test(key) && Number(value) >= LARGEST_BOUND;
    return breaks ? undefined : value;
  });
}

/** Thinking counts as output, so a lowered limit has to lower its allowance too. */
function withThinkingInside(body: Body): Body {
  const most = Number(body.max_tokens) - 1;
  if (thinkingAskedIn(body) <= most) return body;
  if (most >= LEAST_THINKING) return { ...body, thinking: { ...fieldsOf(body.thinking), budget_tokens: most } };
  return { ...body, thinking: undefined, context_management: undefined };
}
