import { createParser } from "eventsource-parser";
import type { Api } from "../../board/providers";
import type { Tokens } from "../exchange";
import { type Body, fieldsOf } from "../request-body";

const OUTPUT_FIELDS = /^(text|content|delta|arguments|partial_json|thinking|reasoning|reasoning_content)$/;
const CALL_FIELDS = /^(tool_calls|functionCall)$/;
const CALL_TYPES = /^(tool_use|function_call|custom_tool_call)$/;

/** Reads an answer as it passes, for its tokens and for whether it calls tools. */
export class Tally {
  callsTools = false;
  private usage: Body = {};
  /** Anthropic opens a stream with counts that are only correct once the stream has ended. */
  private provisional = false;
  private whole = "";
  private readonly decoder = new TextDecoder();
  private readonly events = createParser({ onEvent: ({ data }) => this.read(data) });

  /** `heard` is given the model's output in each event, which is a small part of a stream's bytes. */
  constructor(
    private readonly api: Api,
    private readonly streamed: boolean,
    private readonly heard: (output: string) => void,
  ) {}

  add(piece: Uint8Array): void {
    const text = this.decoder.decode(piece, { stream: true });
    if (this.streamed) this.events.feed(text);
    else this.whole += text;
  }

  /** Reads what could not be read until the answer was over. */
  end(): void {
    if (this.streamed) this.events.feed("\n\n");
    else this.read(this.whole);
  }

  get tokens(): Tokens | undefined {
    const tokens = tokensIn(this.usage, this.api);
    return this.provisional || tokens.inputTokens + tokens.outputTokens === 0 ? undefined : tokens;
  }

  private read(json: string): void {
    const { event, output } = this.parse(json);
    // The Responses API says everything again at the end of each part, and once more at the end of the answer.
    if (this.api !== "openai-responses" || !this.streamed || "delta" in event) this.heard(output);
    const usage = event.usage ?? event.usageMetadata ?? fieldsOf(event.message ?? event.response).usage;
    if (!usage) return;
    const given = Object.entries(fieldsOf(usage)).filter(([, value]) => value !== null);
    this.usage = { ...this.usage, ...Object.fromEntries(given) };
    this.provisional = event.type === "message_start";
  }

  private parse(json: string): { event: Body; output: string } {
    let output = "";
    const note = (field: string, value: unknown) => {
      if (typeof value === "string" && OUTPUT_FIELDS.test(field)) output += value;
      if (field === "type" ? CALL_TYPES.test(String(value)) : value && CALL_FIELDS.test(field)) this.callsTools = true;
      return value;
    };
    try {
      return { event: fieldsOf(JSON.parse(json, note)), output };
    } catch {
      // Such as the [DONE] that ends a stream.
      return { event: {}, output };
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
    outputTokens: Math.max(count(`${output}_tokens`), outputByTotal(usage)),
    cachedTokens: count("cached_tokens", fieldsOf(usage[`${input}_tokens_details`])),
  };
}

/** All that is not input. xAI, and Google's OpenAI-compatible API, count reasoning in the total and not in the output. */
export function outputByTotal({ total_tokens: total, prompt_tokens, input_tokens }: Body): number {
  return Number(total) - Number(prompt_tokens ?? input_tokens) || 0;
}
