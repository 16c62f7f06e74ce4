// The sample MCP server over stdio, speaking only the newest revision, or only the older ones.
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { sampleServer } from "../support/mcp-server.js";

const manner = process.argv[2];

if (manner === "newest") serveStdio(sampleServer, { legacy: "reject" });
else {
  const input = new PassThrough();
  createInterface(process.stdin).on("line", (line) => {
    if (JSON.parse(line).method !== "server/discover") input.write(`${line}\n`);
    else if (manner === "exits") process.exit(1);
  });
  await sampleServer().connect(new StdioServerTransport(input));
}
