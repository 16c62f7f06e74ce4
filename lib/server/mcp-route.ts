import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { version } from "../../package.json";
import { SIZES } from "../board/limits";
import { Refusal } from "../board/refusal";
import { noSuch } from "../board/words";
import { createMcpServer } from "../mcp/server";
import type { Call } from "../operations/call";
import type { Tool, ToolResult } from "../runners/tool";
import { jobCalling } from "./calling-job";
import { callerOf } from "./mcp-caller";
import { readQuery } from "./query";
import type { Runtime } from "./runtime";

/** MCP over streamable HTTP. It keeps no session: the token on each request says whose tools are meant. */
export function answerMcp(request: Request, call: Call, runtime: Runtime): Promise<Response> {
  const { board } = readQuery(request.url, ["board"]);
  if (call.actor.role !== "run") {
    const handler = createMcpHandler(() => createMcpServer(callerOf(call, board)), {
      maxRequestBodySize: SIZES.requestBytes,
    });
    return handler.fetch(request);
  }
  const job = jobCalling(request.headers, runtime);
  if (job.run.profile.kind !== "acp") {
    throw new Refusal("forbidden", "Only an agent program gets its tools here. A command writes to MUSTER_HANDOFF.");
  }
  return createMcpHandler(() => serverOf(job.board.tools, job.signal)).fetch(request);
}

/** A call lasts as long as `signal` allows, since programs cancel their MCP requests late, wrongly or never. */
function serverOf(tools: Tool[], signal: AbortSignal): Server {
  const server = new Server({ name: "muster", version }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({
    tools: tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema: { ...inputSchema, type: "object" as const },
    })),
  }));
  server.setRequestHandler("tools/call", async ({ params }) => {
    const { text, failed = false } = await use(tools, params.name, params.arguments ?? {}, signal);
    return { content: [{ type: "text", text }], isError: failed };
  });
  return server;
}

async function use(tools: Tool[], name: string, input: unknown, signal: AbortSignal): Promise<ToolResult> {
  const tool = tools.find((each) => each.name === name);
  return tool?.call(input, signal) ?? { text: noSuch("tool", name, tools), failed: true };
}
