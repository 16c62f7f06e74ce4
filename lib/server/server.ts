import { once } from "node:events";
import { createServer, type Server as HttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { version } from "../../package.json";
import { DISPATCHER } from "../board/event";
import { messageOf, Refusal } from "../board/refusal";
import { LiveConfig } from "../config/live-config";
import { startAutomation } from "../features/background";
import type { Gateway } from "../gateway/gateway";
import { scriptRunnerOn } from "../runners/script";
import { whyNoSandbox } from "../sandbox/confine";
import { openStore, type Store } from "../store/store";
import { withMusterOnPath } from "../system/card-path";
import { type Clock, systemClock } from "../system/clock";
import { hasCode } from "../system/files";
import { Processes } from "../system/processes/processes";
import { isLoopback } from "./access";
import { makeOwnerToken, publishAddress, readOwnerToken, withdrawAddress } from "./address";
import type { Claim } from "./claim-home";
import { createHttp } from "./http";
import { logWork, openLog } from "./log";
import { createRunners } from "./runners";
import { createRuntime, type Runtime } from "./runtime";
import { LargeWork } from "./thread/large-work";
import { builtWebApp, liveWebApp } from "./web-app";

interface ServerOptions {
  host: string;
  port: number;
  /** Where workers' variables and endpoints' keys come from. */
  env: NodeJS.ProcessEnv;
  clock?: Clock;
  dev?: boolean;
  /** Makes this a background host, and is called when `muster serve` wants the home. */
  giveWay?(): void;
}

export interface Server {
  url: string;
  token: string;
  runtime: Runtime;
  listener: HttpServer;
  /** Live runs get this long to finish. The rest are stopped, and the next server takes them up. */
  close(graceMs?: number): Promise<void>;
}

const LAST_ANSWERS_MS = 500;
/** Longer than clients keep an idle connection, so that none is closed under a request just sent. */
const KEEP_ALIVE_MS = 65_000;

/** Resolves once unfinished swarms are resumed and the address is published. */
export async function startServer(claim: Claim, options: ServerOptions): Promise<Server> {
  const listener = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  const begun: Begun = {};
  try {
    return await start(claim, listener, options, begun);
  } catch (thrown) {
    const error = begun.store?.explain(thrown) ?? thrown;
    // If the dispatcher kept running, it would start cards without the home's lock once the fault had passed.
    await begun.stop?.();
    listener.close().closeAllConnections();
    begun.store?.close();
    claim.release();
    throw error;
  }
}

/** What a start that fails part way has to undo. */
interface Begun {
  store?: Store;
  stop?(): Promise<void>;
}

async function start(claim: Claim, listener: HttpServer, options: ServerOptions, begun: Begun): Promise<Server> {
  const { home, release } = claim;
  const { env, giveWay, clock = systemClock } = options;
  const config = new LiveConfig(home.config);
  const token = readOwnerToken(home) ?? makeOwnerToken(home);
  const log = openLog({ home, config, env });
  const webApp = options.dev ? await liveWebApp(listener) : builtWebApp();
  const url = await listen(listener, options, config);

  begun.store = openStore(home.database);
  const processes = new Processes();
  const runnerHost = { processes, home, env: withMusterOnPath(env, home), config: () => config.current };
  const runners = (gateway: Gateway) => createRunners(runnerHost, gateway, clock);
  const runtime = createRuntime({
    home,
    store: begun.store,
    config,
    clock,
    env,
    log,
    runners,
    scripts: scriptRunnerOn(runnerHost),
    whyNoSandbox: () => whyNoSandbox(runnerHost),
    url,
    giveWay,
    serves: giveWay ? "clients" : "all",
  });
  const largeWork = new LargeWork(home, runtime.dispatcher);
  runtime.largeWork = largeWork;
  begun.stop = () => runtime.dispatcher.stop(0).finally(() => processes.close());
  processes.sampled.listen((bytesByRun) => runtime.dispatcher.noteMemory(bytesByRun));
  processes.survived.listen((runId) => runtime.dispatcher.supervisor.noteSurvivor(runId));
  logWork(runtime);
  const http = createHttp(runtime, token, webApp);
  listener.on("request", getRequestListener(http.app.fetch, { overrideGlobalObjects: !options.dev }));
  await runtime.dispatcher.start();
  publishAddress(home, { url, pid: process.pid, instance: runtime.instance, kind: giveWay ? "host" : "server" });
  runtime.store.damaged.listen(({ message }) => {
    console.error(message);
    log.error({ cause: message }, "database damaged");
    // The dispatcher learns of it, and shows it, by failing to commit.
    runtime.dispatcher.change(DISPATCHER, () => {}).catch(() => {});
  });
  config.watch();
  const automation = startAutomation(runtime, url, (due, call) => largeWork.fire(due, call));
  log.info({ url, version, background: giveWay !== undefined }, "server started");

  async function close(graceMs: number): Promise<void> {
    await largeWork.close();
    await automation.stop();
    // Workers may call the API until they are gone.
    await runtime.dispatcher.stop(graceMs);
    withdrawAddress(home);
    const closed = once(listener.close(), "close");
    http.endWaits();
    await sleep(10);
    listener.closeIdleConnections();
    await Promise.race([closed, sleep(LAST_ANSWERS_MS, undefined, { ref: false })]);
    listener.closeAllConnections();
    config.close();
    processes.close();
    runtime.store.close();
    log.info("server stopped");
    release();
  }
  let closing: Promise<void> | undefined;
  return { url, token, runtime, listener, close: (graceMs = 0) => (closing ??= close(graceMs)) };
}

/** Returns the origin at which this machine reaches the server. */
async function listen(listener: HttpServer, { host, port }: ServerOptions, config: LiveConfig): Promise<string> {
  const everywhere = host === "0.0.0.0" || host === "::";
  if (!isLoopback(host) && !(everywhere && config.current.publicUrl)) {
    const advice =
      'To serve others, set "publicUrl" in the config, put a TLS proxy in front, and use 127.0.0.1 or 0.0.0.0.';
    throw new Refusal("bad_input", `Muster runs commands, so it does not listen on ${host}. ${advice}`);
  }
  try {
    await once(listener.listen(port, host), "listening");
  } catch (error) {
    const problem = hasCode(error, "EADDRINUSE") ? "it is in use" : messageOf(error);
    throw new Refusal("bad_input", `Cannot listen on port ${port}: ${problem}. Choose another with --port.`);
  }
  const name = everywhere ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return `http://${name}:${(listener.address() as AddressInfo).port}`;
}
