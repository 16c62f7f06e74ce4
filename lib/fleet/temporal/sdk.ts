import { createRequire } from "node:module";
import { join } from "node:path";
import type { Home } from "../../system/home";
import { installation } from "../../system/installation";

/*
 * Temporal's SDK is several times the size of Muster, so it is installed only by those who use it. These are the parts
 * of it that Muster calls.
 */

const SDK_VERSION = "1.28";

export interface ConnectionOptions {
  address: string;
  apiKey?: string;
  tls:
    | false
    | { serverRootCACertificate?: Buffer; serverNameOverride?: string; clientCertPair?: { crt: Buffer; key: Buffer } };
}

export interface ClientConnection {
  withDeadline<Result>(deadline: number, work: () => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export interface Client {
  connection: ClientConnection;
  workflow: {
    start(type: string, options: object): Promise<unknown>;
    getHandle(id: string): { terminate(reason: string): Promise<unknown> };
  };
  workflowService: { describeNamespace(request: { namespace: string }): Promise<unknown> };
}

export interface TemporalWorker {
  /** Resolves after `shutdown`, once its activities have ended. */
  run(): Promise<void>;
  shutdown(): void;
}

type LogEntry = { level: string; message: string };

interface Packages {
  client: {
    Connection: { lazy(options: ConnectionOptions): ClientConnection };
    Client: new (options: { connection: ClientConnection; namespace: string }) => Client;
  };
  worker: {
    Runtime: { install(options: object): void };
    DefaultLogger: new (level: string, log: (entry: LogEntry) => void) => object;
    NativeConnection: { connect(options: ConnectionOptions): Promise<{ close(): Promise<void> }> };
    bundleWorkflowCode(options: object): Promise<{ code: string }>;
    Worker: { create(options: object): Promise<TemporalWorker> };
  };
}

export interface ActivityPackage {
  Context: { current(): { heartbeat(): void } };
}

/** The board needs only the client, and `muster worker` only the worker. */
export function missingSdk(name: keyof Packages, home: Home): string | undefined {
  if (findSdk(name, home)) return undefined;
  const install = `npm install --prefix ${quoted(home.sdk)} @temporalio/${name}@${SDK_VERSION}`;
  return `Running cards on other machines needs Temporal's SDK, which is not installed here. Install it: ${install}`;
}

export function loadSdk<Name extends keyof Packages>(name: Name, home: Home) {
  const file = findSdk(name, home);
  if (!file) throw new Error(missingSdk(name, home));
  /** Finds the packages that this one depends on. */
  const beside = createRequire(file);
  return { sdk: beside(file) as Packages[Name], beside };
}

/** In the home, or else wherever Muster's own dependencies are. */
function findSdk(name: keyof Packages, home: Home): string | undefined {
  for (const dir of [home.sdk, installation.root]) {
    try {
      return createRequire(join(dir, "package.json")).resolve(`@temporalio/${name}`);
    } catch {
      // It may be in the next place.
    }
  }
  return undefined;
}

function quoted(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
