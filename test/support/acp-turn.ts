import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { pidOutside } from "./pids";

const OPTIONS = ["allow_always", "allow_once", "reject_once"].map((kind) => ({ kind, optionId: kind, name: kind }));
const valuesOf = (pairs) => Object.fromEntries(pairs.map(({ name, value }) => [name, value]));

/** One prompt to a scripted agent, and all that its script can do about it. */
export class AgentTurn {
  isCancelled = false;
  /** Resolves when Muster cancels the turn. */
  cancelled = new Promise((resolve) => {
    this.cancel = () => {
      this.isCancelled = true;
      resolve();
    };
  });

  /** `index` counts the session's prompts from 0, across the runs that resume it. */
  constructor(program, client, { sessionId, prompt }, index) {
    const { namespace, env, mcpServers, exit } = program;
    const pid = pidOutside(program.pid, namespace);
    Object.assign(this, { pid, namespace, env, mcpServers, exit, client, sessionId, index, card: env.MUSTER_CARD });
    this.prompt = prompt.map(({ text }) => text).join("");
  }

  /** Calls one of the board's tools over MCP, and gives `{ text, failed }`. */
  async call(name, input = {}) {
    const { content, isError } = await this.withBoard((mcp) => mcp.callTool({ name, arguments: input }));
    return { text: content[0].text, failed: isError };
  }

  complete(summary = "Done.", more = {}) {
    return this.call("complete", { summary, ...more });
  }

  async tools() {
    return (await this.withBoard((mcp) => mcp.listTools())).tools;
  }

  tell(sessionUpdate, fields) {
    return this.client.notify("session/update", { sessionId: this.sessionId, update: { sessionUpdate, ...fields } });
  }

  say(text) {
    return this.tell("agent_message_chunk", { content: { type: "text", text } });
  }

  /** Asks for permission, and gives the kind of option that was chosen, or "cancelled". */
  async permission(call, more = {}) {
    const toolCall = { toolCallId: crypto.randomUUID(), ...call };
    const request = { sessionId: this.sessionId, toolCall, options: OPTIONS, ...more };
    const { outcome } = await this.client.request("session/request_permission", request);
    return outcome.optionId ?? outcome.outcome;
  }

  /** Runs a command as a child of the agent's process, and gives `{ output, code }`. */
  shell(command) {
    return this.client.request("_puppet/shell", { command });
  }

  async withBoard(use) {
    const { url, headers, command, args, env } = this.mcpServers.find(({ name }) => name === "board");
    const mcp = new Client({ name: "scripted", version: "1" });
    await mcp.connect(
      url
        ? new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: valuesOf(headers) } })
        : new StdioClientTransport({ command, args, env: valuesOf(env) }),
    );
    return use(mcp).finally(() => mcp.close());
  }
}
