import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const call = (name, input = {}) => ({ name, input });
export const complete = (summary, more = {}) => ({ calls: [call("complete", { summary, ...more })] });

/** A script that gives these replies in order to each conversation. A reply may itself be a script. */
export const inTurns =
  (...replies) =>
  (request) => {
    const reply = replies[Math.min(request.turn, replies.length - 1)];
    return typeof reply === "function" ? reply(request) : reply;
  };

/**
 * A model server on loopback that speaks OpenAI's chat completions. The script gets each request and gives, now or
 * later, the text to answer or `{ text, thought, calls, finish, usage, breakOff }`, or `{ status, error, headers }`.
 * Asked for its models, it gives those in `listed`.
 */
export async function startModelServer(script, port = 0) {
  const model = { requests: [], inFlight: 0, peak: 0, script, listed: ["large", "small"] };
  const server = createServer(async (incoming, response) => {
    if (incoming.method === "GET") return response.end(JSON.stringify({ data: model.listed.map((id) => ({ id })) }));
    const request = describe(await json(incoming), incoming);
    model.requests.push(request);
    model.peak = Math.max(model.peak, ++model.inFlight);
    const reply = await model.script(request);
    model.inFlight--;
    answer(typeof reply === "string" ? { text: reply } : reply, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  model.port = server.address().port;
  model.url = `http://127.0.0.1:${model.port}/v1`;
  model.close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return model;
}

function describe(body, { url, headers }) {
  const { messages, model, tools = [] } = body;
  const from = (role) => messages.filter((message) => message.role === role);
  const briefing = from("user")[0].content;
  return {
    url,
    headers,
    body,
    model,
    briefing,
    card: /# Your card: (.*)/.exec(briefing)?.[1],
    turn: from("assistant").length,
    tools: tools.map((tool) => tool.function?.name),
    results: from("tool").map(({ content }) => content),
    last: messages.at(-1).content,
  };
}

let callsMade = 0;

function answer({ status, error, headers, text, thought, calls = [], finish, usage, breakOff }, response) {
  if (status) {
    response.writeHead(status, { "Content-Type": "application/json", ...headers });
    return response.end(JSON.stringify({ error: { message: "no", ...error } }));
  }
  const send = (chunk) => response.write(`data: ${JSON.stringify({ id: "1", choices: [], ...chunk })}\n\n`);
  const say = (delta) => send({ choices: [{ index: 0, delta }] });
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  if (thought) say({ reasoning_content: thought });
  for (const word of text?.match(/\s*\S+/g) ?? []) say({ content: word });
  for (const [index, { name, input, id }] of calls.entries()) {
    const written = { name, arguments: typeof input === "string" ? input : JSON.stringify(input) };
    say({ tool_calls: [{ index, id: id ?? `call_number_${++callsMade}`, type: "function", function: written }] });
  }
  if (breakOff) return response.end();
  send({ choices: [{ index: 0, delta: {}, finish_reason: finish ?? (calls.length > 0 ? "tool_calls" : "stop") }] });
  const { input = 100, output = 10, cached = 0 } = usage ?? {};
  const counts = { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: { cached_tokens: cached } };
  if (usage !== null) send({ usage: counts });
  response.end("data: [DONE]\n\n");
}
