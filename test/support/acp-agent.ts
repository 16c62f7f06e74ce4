import { once } from "node:events";
import { createServer } from "node:net";
import { Duplex } from "node:stream";
import { fileURLToPath } from "node:url";
import { agent as agentApp, ndJsonStream, PROTOCOL_VERSION, RequestError } from "@agentclientprotocol/sdk/unstable";
import { onTestFinished } from "vitest";
import { AgentTurn } from "./acp-turn";
import { serveHere } from "./agents";

const PUPPET = fileURLToPath(new URL("acp-puppet.js", import.meta.url));
const CAPABILITIES = { mcpCapabilities: { http: true }, sessionCapabilities: { resume: {} } };

/** A board whose profile `agent` is a scripted ACP agent, which is also the board's `agent`. */
export async function withProgram(script, { profile, profiles, handlers, env, clock, ...more } = {}) {
  const agent = await agentThat(script, handlers);
  const config = { ...more, profiles: { agent: { acp: agent.acp, ...profile }, ...profiles } };
  return Object.assign(await serveHere(config, env, clock), { agent });
}

/** A script that takes these steps in order in each session, one for each prompt, and repeats the last. */
export const inPrompts =
  (...steps) =>
  (turn) =>
    steps[Math.min(turn.index, steps.length - 1)](turn);

/**
 * An ACP agent that a profile starts with `acp: agent.acp`. Muster runs a real process, but the script runs in the test.
 * It gets an `AgentTurn` for each prompt, and the turn ends when it returns: with `{ stopReason, usage }` if it gives
 * them, or with the error that it throws. `handlers` replaces the answers to other requests, by their methods.
 *
 * `turns` has every turn of every process so far, and `requests` every other request, as `{ method, params }`.
 */
export async function agentThat(script, handlers = {}) {
  const agent = { script, turns: [], requests: [] };
  const sockets = [];
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.push(socket.on("error", () => {}));
    const { readable, writable } = Duplex.toWeb(socket);
    appOf(agent, handlers, socket).connect(ndJsonStream(writable, readable));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return Object.assign(agent, { acp: [process.execPath, PUPPET, String(server.address().port)] });
}

function appOf(agent, handlers, socket) {
  const program = { exit: () => socket.end() };
  const asSent = (params) => params;
  const app = agentApp()
    .onNotification("_puppet/started", asSent, ({ params }) => void Object.assign(program, params))
    .onNotification("session/cancel", () => program.turn?.cancel())
    .onRequest("session/prompt", async ({ params, client }) => {
      const index = agent.turns.filter(({ sessionId }) => sessionId === params.sessionId).length;
      const turn = new AgentTurn(program, client, params, index);
      program.turn = turn;
      agent.turns.push(turn);
      const { stopReason, usage } = (await Promise.resolve(turn).then(agent.script).catch(explain)) ?? {};
      return { stopReason: stopReason ?? (turn.isCancelled ? "cancelled" : "end_turn"), usage };
    });

  const answers = {
    initialize: () => ({ protocolVersion: PROTOCOL_VERSION, agentCapabilities: CAPABILITIES }),
    "session/new": () => ({ sessionId: crypto.randomUUID() }),
    "session/resume": () => ({}),
    "session/set_mode": () => ({}),
    ...handlers,
  };
  for (const [method, answer] of Object.entries(answers)) {
    app.onRequest(method, asSent, ({ params, client }) => {
      agent.requests.push({ method, params });
      program.mcpServers = params.mcpServers ?? program.mcpServers;
      return answer(params, client);
    });
  }
  return app;
}

/** So that a mistake in a script shows as its card's error. */
function explain(error) {
  throw error instanceof RequestError ? error : RequestError.internalError({ details: error.stack });
}
