import type { McpServer } from "@agentclientprotocol/sdk/unstable";
import type { McpServerConfig } from "../../board/config";
import { findProgram } from "../../system/find-program";
import { installation } from "../../system/installation";
import { networkOf, type RunnerHost, selectVariables } from "../environment";
import type { Assignment } from "../runner";

/** The name under which a program knows the board's tools. */
export const BOARD = "board";

/** The board's own server, and those that the profile names. */
export function mcpServersFor(job: Assignment, host: RunnerHost, speaksHttp: boolean): McpServer[] {
  const network = networkOf(job, host);
  const remote = (name: string, url: string, key: string | undefined) =>
    speaksHttp ? overHttp(name, url, key) : overBridge(name, url, key, network);
  const named = namedBy(job, host).map(([written, { command = [], env = [], url, keyEnv }]): McpServer => {
    // Whatever goes by the board's name needs no permission.
    const name = written === BOARD ? `${written}-2` : written;
    if (url) return remote(name, url, keyEnv && host.env[keyEnv]?.trim());
    const [program = "", ...args] = command;
    // ACP asks for the whole path.
    return {
      name,
      command: findProgram(program, job.workspace, host.env) ?? program,
      args,
      env: pairs({ ...selectVariables(host.env, env), ...network }),
    };
  });
  return [remote(BOARD, `${job.api.url}/mcp`, job.api.token), ...named];
}

/** Says which variable is missing, if one of the profile's servers needs a key that Muster does not have. */
export function missingServerKey(job: Assignment, host: RunnerHost): string | undefined {
  const [name, server] = namedBy(job, host).find(([, { keyEnv }]) => keyEnv && !host.env[keyEnv]) ?? [];
  return server && `The MCP server "${name}" needs the variable ${server.keyEnv}. Set it where Muster starts.`;
}

function namedBy({ run }: Assignment, { config }: RunnerHost): [string, McpServerConfig][] {
  return Object.entries(config().mcpServers ?? {}).filter(([name]) => run.profile.tools.includes(name));
}

function overHttp(name: string, url: string, key: string | undefined): McpServer {
  return { type: "http", name, url, headers: key ? pairs({ Authorization: `Bearer ${key}` }) : [] };
}

function overBridge(name: string, url: string, key: string | undefined, network: Record<string, string>): McpServer {
  const env = pairs({ ...network, MCP_URL: url, MCP_AUTHORIZATION: key ? `Bearer ${key}` : "" });
  return { name, command: process.execPath, args: [installation.bridge], env };
}

function pairs(values: Record<string, string>) {
  return Object.entries(values).map(([name, value]) => ({ name, value }));
}
