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
 * later, the text to answer, `{ text, thought, delta, calls, finish, usage, counts, breakOff }`, `{ status, error, headers }`,
 * or `{ write }`, which is given the response. Asked for its models, it gives those in `listed`. `routes` has the JSON
 * for any other path, or a function of the request's body that gives it.
 */
export async function startModelServer(script, port = 0) {
  const model = { requests: [], inFlight: 0, peak: 0, script, listed: ["large", "small"], routes: {} };
  const server = createServer(async (incoming, response) => {
    const body = incoming.method === "POST" ? await json(incoming) : undefined;
    const listing = { "/v1/models": { data: model.listed.map((id) => ({ id })) } };
    const route = { ...listing, ...model.routes }[incoming.url.split("?")[0]];
    if (route?.status) return answer(route, response);
    if (route) return response.end(JSON.stringify(typeof route === "function" ? route(body) : route));
    if (!body?.messages) return response.writeHead(404).end();
    const request = describe(body, incoming);
    model.requests.push(request);
    model.peak = Math.max(model.peak, ++model.inFlight);
    const reply = await model.script(request);
    model.inFlight--;
    if (reply.write) reply.write(response);
    else answer(typeof reply === "string" ? { text: reply } : reply, response, body.stream_options);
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

function answer(
  { status, error, headers, text, thought, delta, calls = [], finish, usage, counts, breakOff },
  response,
  streamOptions,
) {
  if (status) {
    response.writeHead(status, { "Content-Type": "application/json", ...headers });
    return response.end(JSON.stringify({ error: { message: "no", ...error } }));
  }
  const send = (chunk) => response.write(`data: ${JSON.stringify({ id: "1", choices: [], ...chunk })}\n\n`);
  const say = (delta) => send({ choices: [{ index: 0, delta }] });
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  if (delta) say(delta);
  if (thought) say({ reasoning_content: thought });
  for (const word of text?.match(/\s*\S+/g) ?? []) say({ content: word });
  for (const [index, { name, input, id = `call_number_${++callsMade}`, ...more }] of calls.entries()) {
    const written = { name, arguments: typeof input === "string" ? input : JSON.stringify(input) };
    say({ tool_calls: [{ index, id, type: "function", function: written, ...more }] });
  }
  if (breakOff) return response.end();
  const choices = [{ index: 0, delta: {}, finish_reason: finish ?? (calls.length > 0 ? "tool_calls" : "stop") }];
  const { input = 100, output = 10, cached = 0 } = usage ?? {};
  const usual = { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: { cached_tokens: cached } };
  const all = { total_tokens: input + output, ...usual, ...counts };
  const counted = usage === null ? {} : { usage: all, x_groq: { usage: all } };
  // Providers that count unasked do it in their last chunk.
  for (const chunk of streamOptions ? [{ choices }, counted] : [{ choices, ...counted }]) send(chunk);
  response.end("data: [DONE]\n\n");
}

/** A stream of this piece that lasts until the client hangs up, whatever limit it was given. `sent` counts the pieces. */
export function endless(piece, sent = { pieces: 0 }) {
  const chunk = `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: piece } }] })}\n\n`;
  const write = (response) => {
    if (response.destroyed) return;
    sent.pieces += 20;
    response.write(chunk.repeat(20), () => setImmediate(write, response));
  };
  return { write: (response) => write(response.writeHead(200, { "Content-Type": "text/event-stream" })) };
}
