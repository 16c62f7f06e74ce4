import {
  type CallToolResult,
  Client,
  type Tool as Offer,
  ProtocolError,
  type RequestOptions,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type VersionNegotiationMode,
} from "@modelcontextprotocol/client";
import { version } from "../../../../../package.json";
import type { McpServerConfig } from "../../../../board/config";
import { messageOf } from "../../../../board/refusal";
import { shorten } from "../../../../board/words";
import { fetchThrough } from "../../../../gateway/transport";
import { systemClock, withTimeout } from "../../../../system/clock";
import type { Mask } from "../../../../system/masking/mask";
import { processId } from "../../../../system/processes/protocol";
import { unlessAborted } from "../../../../system/unless-aborted";
import { type Launch, start } from "../../../confined-process";
import { type RunnerHost, selectVariables } from "../../../environment";
import { networkVariables } from "../../../network-variables";
import { type Launcher, ProcessTransport } from "./process-transport";

/** Long enough for `npx` to fetch a server on its first use. */
export const START_MS = 60_000;
const GOODBYE_MS = 2000;

/** On whose behalf a server is reached. */
export interface Visit {
  host: RunnerHost;
  runId: string;
  cwd: string;
  proxy: string | undefined;
  signal: AbortSignal;
  mask: Mask;
  /** Starts a program in the run's sandbox. A run that is not confined has none. */
  launch?: Launcher;
}

export interface McpConnection {
  server: string;
  offers: Offer[];
  call(tool: string, input: Record<string, unknown>, options: RequestOptions): Promise<CallToolResult>;
  close(): Promise<void>;
}

type Wire = ProcessTransport | StreamableHTTPClientTransport;

/**
 * Starts or reaches the server, and lists its tools. If that fails, nothing of it is left running. The older handshake
 * goes first: a server of the newest revision refuses it at once, while many an older one exits or falls silent when it
 * is asked which revisions it speaks.
 */
export function connectTo(server: string, visit: Visit): Promise<McpConnection> {
  return connectIn("legacy", server, visit).catch((error: Error) => {
    const wasRefused = error.cause instanceof ProtocolError || error.cause instanceof SdkHttpError;
    return wasRefused ? connectIn("auto", server, visit) : Promise.reject(error);
  });
}

async function connectIn(mode: VersionNegotiationMode, server: string, visit: Visit): Promise<McpConnection> {
  const config = configOf(server, visit.host);
  const wire = await wireTo(config, visit);
  const client = new Client({ name: "muster", version }, { versionNegotiation: { mode } });
  const explain = (error: unknown) => visit.mask.text(causeOf(error, wire));
  // The SDK's negotiation takes no notice of the signal.
  const giveUp = () => void wire.close();
  visit.signal.addEventListener("abort", giveUp);
  try {
    visit.signal.throwIfAborted();
    const stopWaiting = { signal: visit.signal, timeout: START_MS };
    await client.connect(wire, stopWaiting);
    const offers = client.getServerCapabilities()?.tools ? (await client.listTools(undefined, stopWaiting)).tools : [];
    const call: McpConnection["call"] = (name, input, options) =>
      client.callTool({ name, arguments: input }, options).catch((cause) => {
        throw new Error(`The call to the MCP server "${server}" failed. ${explain(cause)}`, { cause });
      });
    return { server, offers, call, close: () => hangUp(wire) };
  } catch (cause) {
    await hangUp(wire);
    throw new Error(`The MCP server "${server}" cannot be reached. ${explain(cause)} ${adviceFor(config, visit)}`, {
      cause,
    });
  } finally {
    visit.signal.removeEventListener("abort", giveUp);
  }
}

function adviceFor({ url, sandbox = true }: McpServerConfig, { launch }: Visit): string {
  if (url) return 'Check that it is up, and its "url" and "keyEnv" in the config.';
  const rights = sandbox && launch ? ' If the sandbox is in its way, give it "sandbox: false".' : "";
  return `Check its "command" and "env" in the config.${rights}`;
}

function configOf(server: string, { config, env }: RunnerHost): McpServerConfig {
  const found = config().mcpServers?.[server];
  if (!found) throw new Error(`The MCP server "${server}" is no longer in the config. Put it back under "mcpServers".`);
  if (found.url && found.keyEnv && !env[found.keyEnv]) {
    throw new Error(`The MCP server "${server}" needs the variable ${found.keyEnv}. Set it where Muster starts.`);
  }
  return found;
}

async function wireTo(
  { command = [], env = [], url, keyEnv, sandbox = true }: McpServerConfig,
  visit: Visit,
): Promise<Wire> {
  const { host, runId, cwd, proxy, signal } = visit;
  if (url === undefined) {
    const variables = {
      ...selectVariables(host.env, env),
      ...networkVariables(host.env, proxy, host.api?.url),
    };
    const request = { id: processId(runId), argv: command, cwd, env: variables, secrets: visit.mask.secrets };
    const launch = (sandbox && visit.launch) || ((wanted: Launch) => start(wanted, host));
    return new ProcessTransport(host.processes, request, launch, signal);
  }
  const requestInit = keyEnv ? { headers: { Authorization: `Bearer ${host.env[keyEnv]}` } } : {};
  const fetch = await fetchThrough(proxy, host.env);
  return new StreamableHTTPClientTransport(new URL(url), { fetch, requestInit });
}

async function hangUp(wire: Wire): Promise<void> {
  if (wire instanceof StreamableHTTPClientTransport) {
    const goodbye = wire.terminateSession().catch(() => {});
    await withTimeout(systemClock, GOODBYE_MS, [], (timeUp) => unlessAborted(goodbye, timeUp));
  }
  await wire.close();
}

function causeOf(error: unknown, wire: Wire): string {
  if (wire instanceof ProcessTransport && wire.failure) return wire.failure;
  if (error instanceof SdkHttpError) return `It answered with status ${error.status}.`;
  // `fetch` says only that it failed, and keeps the reason in its cause.
  const root = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  return shorten(messageOf(root) || messageOf(error), 2000).replace(/\.?$/, ".");
}
