// An ACP agent that asks before each step of its plan, ticks off those that are allowed, and then waits to be stopped.
import { createInterface } from "node:readline";

const sessionId = "only";
const steps = process.argv.slice(2).map((content) => ({ content, status: "pending", priority: "medium" }));
const options = ["allow_once", "reject_once"].map((kind) => ({ kind, optionId: kind, name: kind }));

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const tell = (update) => send({ method: "session/update", params: { sessionId, update } });

function begin(index) {
  tell({ sessionUpdate: "plan", entries: steps });
  const command = steps[index]?.content;
  if (!command) return;
  const toolCall = { toolCallId: String(index), title: command, kind: "execute", rawInput: { command } };
  tell({ sessionUpdate: "tool_call", ...toolCall });
  send({ id: index, method: "session/request_permission", params: { sessionId, toolCall, options } });
}

function finish(index, allowed) {
  if (allowed) steps[index].status = "completed";
  tell({ sessionUpdate: "tool_call_update", toolCallId: String(index), status: allowed ? "completed" : "failed" });
  begin(index + 1);
}

for await (const line of createInterface(process.stdin)) {
  const { id, method, params, result } = JSON.parse(line);
  if (method === "initialize") send({ id, result: { protocolVersion: params.protocolVersion } });
  else if (method === "session/new") send({ id, result: { sessionId } });
  else if (method === "session/prompt") begin(0);
  else if (method === "session/cancel") process.exit();
  else if (result) finish(id, result.outcome.optionId === "allow_once");
}
