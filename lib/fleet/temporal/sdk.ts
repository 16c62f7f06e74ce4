import { createRequire } from "node:module";
import { join } from "node:path";
import type { Home } from "../../system/home";
import { installation } from "../../system/installation";

/*
 * Temporal's SDK is several times the size of Muster, so it is installed only by those who use it. These are the parts
 * of it that Muster calls.
 */

const PACKAGE = "@temporalio/client";
const SDK_VERSION = "1.28";

export interface ConnectionOptions {
  address: string;
  apiKey?: string;
  interceptors?: [];
  tls:
    | false
    | { serverRootCACertificate?: Buffer; serverNameOverride?: string; clientCertPair?: { crt: Buffer; key: Buffer } };
}

export interface ClientConnection {
  withDeadline<Result>(deadline: number, work: () => Promise<Result>): Promise<Result>;
  withAbortSignal<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** A poll that found nothing gives one with no type. */
export interface WorkflowTask {
  taskToken: Uint8Array;
  workflowType?: { name: string } | null;
  history?: {
    events: {
      workflowExecutionStartedEventAttributes?: { input?: { payloads: { data: Uint8Array }[] } | null } | null;
    }[];
  } | null;
}

export interface Client {
  connection: ClientConnection;
  workflow: { start(type: string, options: object): Promise<unknown> };
  workflowService: {
    describeNamespace(request: { namespace: string }): Promise<unknown>;
    pollWorkflowTaskQueue(request: object): Promise<WorkflowTask>;
    respondWorkflowTaskCompleted(request: object): Promise<unknown>;
  };
}

interface Sdk {
  Connection: { lazy(options: ConnectionOptions): ClientConnection };
  Client: new (options: { connection: ClientConnection; namespace: string }) => Client;
}

export function missingSdk(home: Home): string | undefined {
  if (findSdk(home)) return undefined;
  const install = `npm install --prefix ${quoted(home.sdk)} ${PACKAGE}@${SDK_VERSION}`;
  return `Running cards on other machines needs Temporal's SDK, which is not installed here. Install it: ${install}`;
}

export function loadSdk(home: Home): Sdk {
  const file = findSdk(home);
  if (!file) throw new Error(missingSdk(home));
  return createRequire(file)(file) as Sdk;
}

/** In the home, or else wherever Muster's own dependencies are. A machine may have it only inside the worker's package. */
function findSdk(home: Home): string | undefined {
  for (const dir of [home.sdk, installation.root]) {
    const manifest = join(dir, "package.json");
    const found = locate(PACKAGE, manifest) ?? locate(PACKAGE, locate("@temporalio/worker", manifest));
    if (found) return found;
  }
  return undefined;
}

function locate(name: string, from: string | undefined): string | undefined {
  try {
    return from && createRequire(from).resolve(name);
  } catch {
    return undefined;
  }
}

function quoted(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
