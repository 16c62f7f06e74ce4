import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** What every answer reports, in each API's own way. */
export const TOKENS = { inputTokens: 1000, outputTokens: 50, cachedTokens: 400 };

/**
 * A model server on loopback that speaks all four APIs. The script gets each request and gives, now or later,
 * `{ text }`, `{ call: { name, input } }` or `{ status, error, headers }`. `ending` is the API's own word for why
 * it stopped, and `signature` signs a thought of Anthropic's. With `hold`, a stream stops after its first
 * event until that promise settles, and breaks off if it rejects.
 */
export async function providerThat(script) {
  const provider = { requests: [], answered: 0 };
  const server = createServer(async (incoming, response) => {
    const { url, headers, method } = incoming;
    if (method !== "POST")
      return response.writeHead(provider.listing ? 200 : 404).end(JSON.stringify(provider.listing));
    const request = { url, headers, body: await json(incoming) };
    provider.requests.push(request);
    const reply = await script(request);
    if (reply.status) {
      response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
      return response.end(JSON.stringify({ type: "error", error: reply.error ?? { message: "no" } }));
    }
    provider.answered++;
    const [, speak] = Object.entries(APIS).find(([path]) => url.includes(path));
    await send(speak(reply, `call_${provider.requests.length}`), request, reply, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
  return Object.assign(provider, { url: `http://127.0.0.1:${server.address().port}` });
}

async function send({ whole, events }, { url, body }, { hold }, response) {
  if (!body.stream && !url.includes(":stream")) {
    return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(whole));
  }
  const [first, ...rest] = events.map((event) => {
    return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  });
  response.writeHead(200, { "content-type": "text/event-stream" }).write(first);
  try {
    await hold;
    response.end(rest.join("") + (url.includes("/chat/") ? "data: [DONE]\n\n" : ""));
  } catch {
    response.destroy();
  }
}

const blockOf = (index, content_block, delta) => [
  { type: "content_block_start", index, content_block },
  { type: "content_block_delta", index, delta },
  { type: "content_block_stop", index },
];

const APIS = {
  "/chat/completions"({ text, call, ending }, id) {
    const written = call && { name: call.name, arguments: JSON.stringify(call.input) };
    const calls = call && [{ index: 0, id, type: "function", function: written }];
    const message = { role: "assistant", content: text, tool_calls: calls };
    const finish_reason = ending ?? (call ? "tool_calls" : "stop");
    const usage = { prompt_tokens: 1000, completion_tokens: 50, prompt_tokens_details: { cached_tokens: 400 } };
    const events = [
      { id, choices: [{ index: 0, delta: message }], usage: null },
      { id, choices: [{ index: 0, delta: {}, finish_reason }], usage: null },
      { id, choices: [], usage },
    ];
    return { whole: { id, choices: [{ index: 0, message, finish_reason }], usage }, events };
  },

  "/responses"({ text, call, ending }, id) {
    const { name, namespace, input } = call ?? {};
    const item = call
      ? {
          type: "function_call",
          id,
          call_id: id,
          name,
          namespace,
          arguments: JSON.stringify(input),
          status: "completed",
        }
      : { type: "message", id, role: "assistant", content: [{ type: "output_text", text }] };
    const usage = {
      input_tokens: 1000,
      output_tokens: 50,
      total_tokens: 1050,
      input_tokens_details: { cached_tokens: 400 },
    };
    const whole = { id, status: "completed", output: [item], usage, incomplete_details: ending && { reason: ending } };
    const events = [
      { type: "response.created", response: { id, created_at: 0, model: "mock", usage: null } },
      { type: "response.output_item.added", output_index: 0, item: call ? item : { ...item, content: [] } },
      ...(call ? [] : [{ type: "response.output_text.delta", item_id: id, delta: text }]),
      { type: "response.output_item.done", output_index: 0, item },
      { type: ending ? "response.incomplete" : "response.completed", response: whole },
    ];
    return { whole, events };
  },

  "/messages"({ text, call, ending, signature }, id) {
    const block = call ? { type: "tool_use", id, ...call } : { type: "text", text };
    const stop_reason = ending ?? (call ? "tool_use" : "end_turn");
    const usage = { input_tokens: 600, cache_read_input_tokens: 400, output_tokens: 50 };
    const whole = {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model: "mock",
      content: [block],
      stop_reason,
      usage,
    };
    const delta = call
      ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
      : { type: "text_delta", text };
    const events = [
      {
        type: "message_start",
        message: { ...whole, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
      },
      ...(signature ? blockOf(0, { type: "thinking", thinking: "" }, { type: "signature_delta", signature }) : []),
      ...blockOf(signature ? 1 : 0, { ...block, ...(call ? { input: {} } : { text: "" }) }, delta),
      { type: "message_delta", delta: { stop_reason }, usage: { input_tokens: null, output_tokens: 50 } },
      { type: "message_stop" },
    ];
    return { whole, events };
  },

  "/models/"({ text, call, ending = "STOP" }) {
    const parts = [call ? { functionCall: { name: call.name, args: call.input } } : { text }];
    const whole = {
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason: ending }],
      usageMetadata: {
        promptTokenCount: 1000,
        cachedContentTokenCount: 400,
        candidatesTokenCount: 30,
        thoughtsTokenCount: 20,
      },
    };
    return { whole, events: [whole] };
  },
};
