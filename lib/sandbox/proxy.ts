import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { LOOPBACK, PROXY_VARIABLES } from "../config/proxy";
import type { Layer } from "./layers";
import type { Route } from "./relay-command";

/** In a network of its own, any port is free. */
const RELAY_PORT = 3128;
const IS_LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface NetworkRules {
  /** As `sandbox.network` lists them. */
  hosts: string[];
  /** The proxy through which this machine reaches an address, if any. */
  upstreamFor(address: URL): string | undefined;
  /** Gives the words that the refused program is to get. */
  refuse(host: string): string;
}

/** What a process with no network needs in order to reach the listed hosts. */
export interface WayOut {
  /** What its relay is to join, where it needs one. */
  relay?: Route;
  layers: Layer[];
  variables: Record<string, string>;
}

/** Serves a proxy that lets only the listed hosts through, for as long as the work lasts. */
export async function withProxy<Result>(
  rules: NetworkRules,
  work: (wayOut: WayOut) => Promise<Result>,
): Promise<Result> {
  const { RequestError, Server } = await import("proxy-chain");
  const proxy = new Server({
    host: "127.0.0.1",
    port: 0,
    prepareRequestFunction({ hostname, port, isHttp }) {
      const address = new URL(
        `${isHttp ? "http" : "https"}://${hostname.includes(":") ? `[${hostname.replace(/[[\]]/g, "")}]` : hostname}`,
      );
      if (!rules.hosts.some((host) => allows(host, address.hostname, port)))
        throw new RequestError(rules.refuse(address.hostname), 403);
      return { upstreamProxyUrl: rules.upstreamFor(address) };
    },
  });
  // A network of its own can be left only through a socket. Its path has to be short, and one in Muster's home may not be.
  const dir = mkdtempSync("/tmp/muster-proxy-");
  const socket = join(dir, "socket");
  const door = createServer({ allowHalfOpen: true }, (client) =>
    pipeline(client, connect({ host: "127.0.0.1", port: proxy.port, allowHalfOpen: true }), client, () => {}),
  );
  try {
    const isLinux = process.platform === "linux";
    await proxy.listen();
    await once(door.listen(socket), "listening");
    const port = isLinux ? RELAY_PORT : proxy.port;
    const onLoopback = rules.hosts.map(split).filter(({ name }) => IS_LOOPBACK.test(name));
    const forwarded = new Set(onLoopback.flatMap(({ name, port }) => (port ? `${name}:${port}` : [])));
    return await work({
      relay: isLinux ? { socket, port, forwarded: [...forwarded] } : undefined,
      layers: [{ path: socket, access: "read" }],
      variables: variablesFor(
        port,
        onLoopback.some((each) => !each.port),
      ),
    });
  } finally {
    door.close();
    await proxy.close(true).catch(() => {});
    rmSync(dir, { recursive: true, force: true });
  }
}

/** Loopback is the sandbox's own, unless the list gives it all of the machine's. */
function variablesFor(port: number, hasLoopback: boolean): Record<string, string> {
  const routing = [
    ...PROXY_VARIABLES.map((name) => [name, `http://127.0.0.1:${port}`]),
    ["NO_PROXY", hasLoopback ? "" : LOOPBACK.join()],
  ];
  const spelt = routing.flatMap(([name = "", value = ""]) =>
    [name, name.toLowerCase()].map((spelling) => [spelling, value]),
  );
  return { ...Object.fromEntries(spelt), NODE_USE_ENV_PROXY: "1" };
}

function allows(host: string, hostname: string, port: number): boolean {
  const { name, port: only } = split(host);
  const isNamed = name.startsWith("*") ? hostname.endsWith(name.slice(1)) : hostname === name;
  return isNamed && (only === undefined || only === port);
}

function split(host: string): { name: string; port: number | undefined } {
  const [, name = "", port] = /^(.*?)(?::(\d+))?$/.exec(host.toLowerCase()) ?? [];
  return { name, port: port === undefined ? undefined : Number(port) };
}
