import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { parseDocument } from "yaml";
import { CACHE, startLlamaCpp, startOllama } from "../../scripts/support/model-servers.js";
import { newUser } from "../support/server";

/** A run is repeatable, and a small model that repeats itself is soon stopped. */
const SETTINGS = { maxOutput: 200, params: { temperature: 0, seed: 1 } };
/** With no penalty, the plain model copies its inputs until it is cut off. A penalty would garble tool calls. */
const PLAIN_PARAMS = { ...SETTINGS.params, repeat_penalty: 1.15 };

/** Each starts with the model's own chat template or, for `tooled`, with one that has tools. */
export const SERVERS = {
  "llama.cpp": {
    start: (model) =>
      startLlamaCpp([
        ...["--model", JSON.parse(process.env.MODEL_WEIGHTS)[model], "--alias", model],
        // On a processor alone, flash attention halves the speed.
        ...["--ctx-size", "8192", "--flash-attn", "off"],
        ...(model === "tooled" ? ["--chat-template-file", join(import.meta.dirname, "tools.jinja")] : []),
      ]),
    variable: (port) => ({ LLAMA_ARG_PORT: String(port) }),
  },
  Ollama: { start: startOllama, variable: (port) => ({ OLLAMA_HOST: `127.0.0.1:${port}` }) },
};

/** Someone who has started the server and run `muster init`, and then chose this model. */
export async function userOf(name, model, profile = {}) {
  const server = await SERVERS[name].start(model);
  onTestFinished(server.stop);
  const tap = await tapInto(server.origin);
  const user = newUser({}, SERVERS[name].variable(tap.port));
  rmSync(user.home.config);
  expect((await user.muster(["init", "--use", "local"]).ended).code).toBe(0);
  const written = readFileSync(user.home.config, "utf8");
  const config = parseDocument(written);
  config.setIn(["endpoints", "local", "models"], { plain: { ...SETTINGS, params: PLAIN_PARAMS }, tooled: SETTINGS });
  config.setIn(["endpoints", "local", "timeout"], "20m");
  config.setIn(["profiles", "local", "stall"], "20m");
  for (const [key, value] of Object.entries({ model: `local/${model}`, ...profile })) {
    config.setIn(["profiles", "local", key], value);
  }
  writeFileSync(user.home.config, String(config));
  return Object.assign(user, { server, tap, written });
}

/** Runs a plan, and keeps each card's transcript where a person can read it afterwards. */
export async function runPlan(user, label, plan) {
  const swarm = JSON.parse((await user.run({ profile: "local", ...plan }, "--json").ended).stdout);
  const dir = join(CACHE, "transcripts");
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, `${label}.json`), JSON.stringify(user.tap.answers, null, 2));
  for (const { key, status, error, waitingOn, handoff } of swarm.cards) {
    console.log(`${label}: ${key} is ${status}. ${JSON.stringify(error ?? waitingOn?.text ?? handoff?.summary)}`);
  }
  return swarm;
}

/** Passes everything on unchanged, and notes each request for an answer with what the server itself counted. */
async function tapInto(origin) {
  const tap = { answers: [], inFlight: 0, peak: 0 };
  const server = createServer(async (incoming, response) => {
    const { url, method, headers } = incoming;
    const [sent, asks] = [await text(incoming), /\/chat\b/.test(url)];
    if (asks) tap.peak = Math.max(tap.peak, ++tap.inFlight);
    const [answer] = await once(forward(origin + url, { method, headers }).end(sent), "response");
    response.writeHead(answer.statusCode, answer.headers);
    let whole = "";
    for await (const piece of answer) {
      whole += piece;
      response.write(piece);
    }
    if (asks) {
      tap.inFlight--;
      const count = (field) => Number(new RegExp(`"(?:${field})":(\\d+)`).exec(whole)?.[1] ?? 0);
      const [input, output] = [count("prompt_tokens|prompt_eval_count"), count("completion_tokens|eval_count")];
      tap.answers.push({ status: answer.statusCode, input, output, request: JSON.parse(sent), said: saidIn(whole) });
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(tap, { port: server.address().port });
}

function saidIn(stream) {
  const chunks = stream.match(/\{.*\}/g)?.map((line) => JSON.parse(line)) ?? [];
  const pieces = chunks.map(({ message, choices, error }) => message ?? choices?.[0]?.delta ?? { content: error });
  const write = ({ function: { name = "", arguments: input } }) =>
    name + (typeof input === "string" ? input : JSON.stringify(input));
  return pieces.map(({ content, tool_calls: calls }) => (content ?? "") + (calls?.map(write).join("") ?? "")).join("");
}
