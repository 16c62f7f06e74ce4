// A small MCP server. Run as a program, it speaks over stdio.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const say = (text) => ({ content: [{ type: "text", text }] });

export function sampleServer() {
  const server = new McpServer({ name: "sample", version: "1.0.0" });
  const terms = z.object({ a: z.number(), b: z.number() });
  server.registerTool("add", { description: "Adds.", inputSchema: terms }, ({ a, b }) => say(String(a + b)));
  server.registerTool("about.me", {}, () => say(JSON.stringify({ pid: process.pid, env: process.env })));
  server.registerTool("draw", {}, () => ({ content: [{ type: "image", mimeType: "image/png", data: "AAAA" }] }));
  server.registerTool("crash", {}, () => process.exit(3));
  return server;
}

if (process.argv[1] === import.meta.filename) {
  console.log("Starting up, and saying so where it should not.");
  serveStdio(sampleServer);
}
