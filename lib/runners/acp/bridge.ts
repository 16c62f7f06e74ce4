/* A program of its own, which joins an agent that speaks MCP only over stdio to a server that speaks it over HTTP. */
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { messageOf } from "../../board/refusal";
import { fetchThrough } from "../../gateway/transport";

const INTERNAL_ERROR = -32603;

const { MCP_URL = "", MCP_AUTHORIZATION } = process.env;
const headers = MCP_AUTHORIZATION ? { Authorization: MCP_AUTHORIZATION } : undefined;
const fetch = await fetchThrough(undefined, process.env);
const server = new StreamableHTTPClientTransport(new URL(MCP_URL), { fetch, requestInit: { headers } });
const agent = new StdioServerTransport();

server.onmessage = (message) => {
  const agreed = "result" in message ? message.result.protocolVersion : undefined;
  if (typeof agreed === "string") server.setProtocolVersion(agreed);
  void agent.send(message);
};

agent.onmessage = (message) => {
  server.send(message).catch((cause) => {
    if (!("method" in message && "id" in message)) return;
    void agent.send({ jsonrpc: "2.0", id: message.id, error: { code: INTERNAL_ERROR, message: messageOf(cause) } });
  });
};

process.stdin.on("end", () => process.exit());
await server.start();
await agent.start();
