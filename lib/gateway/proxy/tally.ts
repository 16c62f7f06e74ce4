import { createParser } from "eventsource-parser";
import type { Api } from "../../board/config";
import type { Tokens } from "../exchange";
import { type Body, fieldsOf } from "./rewrite";

const OUTPUT_FIELDS = /^(text|content|delta|arguments|partial_json|thinking|reasoning_content)$/;
const CALL_FIELDS = /^(tool_calls|functionCall)$/;
const CALL_TYPES = /^(tool_use|function_call|custom_tool_call)$/;

/** Reads an answer as it passes, for its tokens and for whether it calls tools. */
export class Tally {
  callsTools = false;
  private usage: Body = {};
  /** Anthropic opens a stream with counts that only its end makes true. */
  private provisional = false;
  private characters = 0;
  private whole = "";
  private readonly decoder = new TextDecoder();
  private readonly events = createParser({ onEvent: ({ data }) => this.read(data) });

  constructor(
    private readonly api: Api,
    private readonly streamed: boolean,
  ) {}

  /** Returns how much of the piece is the model's output, which is a small part of a stream's bytes. */
  add(piece: Uint8Array): number {
    const before = this.characters;
    const text = this.decoder.decode(piece, { stream: true });
    if (this.streamed) this.events.feed(text);
    else this.whole += text;
    return this.characters - before;
  }

  /** As `add`, for what could not be read until the answer was over. */
  end(): number {
    const before = this.characters;
    if (this.streamed) this.events.feed("\n\n");
    else this.read(this.whole);
    return this.characters - before;
  }

  get tokens(): Tokens | undefined {
    const tokens = tokensIn(this.usage, this.api);
    return this.provisional || tokens.inputTokens + tokens.outputTokens === 0 ? undefined : tokens;
  }

  private read(json: string): void {
    const event = this.parse(json);
    const usage = event.usage ?? event.usageMetadata ?? fieldsOf(event.message ?? event.response).usage;
    if (!usage) return;
    const given = Object.entries(fieldsOf(usage)).filter(([, value]) => value !== null);
    this.usage = { ...this.usage, ...Object.fromEntries(given) };
    this.provisional = event.type === "message_start";
  }

  private parse(json: string): Body {
    const note = (field: string, value: unknown) => {
      if (typeof value === "string" && OUTPUT_FIELDS.test(field)) this.characters += value.length;
      if (field === "type" ? CALL_TYPES.test(String(value)) : value && CALL_FIELDS.test(field)) this.callsTools = true;
      return value;
    };
    try {
      return fieldsOf(JSON.parse(json, note));
    } catch {
      // Such as the [DONE] that ends a stream.
      return {};
    }
  }
}

function tokensIn(usage: Body, api: Api): Tokens {
  const count = (field: string, within = usage) => Math.max(0, Number(within[field]) || 0);
  if (api === "google") {
    return {
      inputTokens: count("promptTokenCount"),
      outputTokens: count("candidatesTokenCount") + count("thoughtsTokenCount"),
      cachedTokens: count("cachedContentTokenCount"),
    };
  }
  if (api === "anthropic") {
    const [cachedTokens, cacheWriteTokens] = [count("cache_read_input_tokens"), count("cache_creation_input_tokens")];
    const inputTokens = count("input_tokens") + cachedTokens + cacheWriteTokens;
    return { inputTokens, outputTokens: count("output_tokens"), cachedTokens, cacheWriteTokens };
  }
  const [input, output] = api === "openai" ? ["prompt", "completion"] : ["input", "output"];
  return {
    inputTokens: count(`${input}_tokens`),
    outputTokens: count(`${output}_tokens`),
    cachedTokens: count("cached_tokens", fieldsOf(usage[`${input}_tokens_details`])),
  };
}
