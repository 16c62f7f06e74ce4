import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { TemporalConfig } from "../../board/config";
import { messageOf } from "../../board/refusal";
import { shorten } from "../../board/words";
import { expandTilde } from "../../system/files";
import type { Home } from "../../system/home";
import { type Client, type ConnectionOptions, loadSdk } from "./sdk";

export const CALL_MS = 5000;

/** Connects when it is first used, and again after a failure or a change of the settings. */
export class TemporalConnection {
  private current?: { settings: TemporalConfig; client: Client };

  constructor(
    private readonly home: Home,
    private readonly env: NodeJS.ProcessEnv,
    private readonly tuning: Pick<ConnectionOptions, "interceptors"> = {},
  ) {}

  /** Throws, saying why, unless Temporal answers and has the namespace. */
  async probe(settings: TemporalConfig): Promise<void> {
    const namespace = namespaceOf(settings);
    await this.call(settings, CALL_MS, (client) => client.workflowService.describeNamespace({ namespace }));
  }

  async call<Result>(settings: TemporalConfig, ms: number, work: (client: Client) => Promise<Result>): Promise<Result> {
    const client = this.clientFor(settings);
    try {
      return await client.connection.withDeadline(Date.now() + ms, () => work(client));
    } catch (error) {
      // A connection that has failed waits ever longer before it tries again, up to minutes. A new one tries at once.
      if (this.current?.client === client) this.close();
      throw temporalTrouble(settings, error);
    }
  }

  close(): void {
    this.current?.client.connection.close().catch(() => {});
    this.current = undefined;
  }

  private clientFor(settings: TemporalConfig): Client {
    if (this.current?.settings === settings) return this.current.client;
    this.close();
    const sdk = loadSdk(this.home);
    const connection = sdk.Connection.lazy({ ...connectionOptions(settings, this.home, this.env), ...this.tuning });
    this.current = { settings, client: new sdk.Client({ connection, namespace: namespaceOf(settings) }) };
    return this.current.client;
  }
}

export function namespaceOf({ namespace = "default" }: TemporalConfig): string {
  return namespace;
}

/** Reads the key and the certificates. Throws, naming it, if one is not there. */
function connectionOptions(settings: TemporalConfig, home: Home, env: NodeJS.ProcessEnv): ConnectionOptions {
  const { address, keyEnv, serverName } = settings;
  const apiKey = keyEnv && env[keyEnv]?.trim();
  if (keyEnv && !apiKey) throw new Error(`Temporal needs the variable ${keyEnv}. Set it where Muster starts.`);
  const [authority, crt, key] = (["caFile", "certFile", "keyFile"] as const).map((name) => {
    const path = settings[name];
    try {
      return path === undefined ? undefined : readFileSync(resolve(home.root, expandTilde(path)));
    } catch (cause) {
      throw new Error(`"temporal.${name}" cannot be read (${messageOf(cause)}). Correct it in the config.`, { cause });
    }
  });
  const tls = (settings.tls ?? Boolean(apiKey || authority || crt || serverName)) && {
    serverRootCACertificate: authority,
    serverNameOverride: serverName,
    clientCertPair: crt && key && { crt, key },
  };
  return { address, apiKey, tls };
}

/** The SDK wraps the one error that says something in several that do not. */
function temporalTrouble({ address }: TemporalConfig, error: unknown): Error {
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const fix = "Check that it is running, and its address, namespace, key and certificates.";
  return new Error(`Temporal at ${address} cannot be used (${shorten(messageOf(root).trim(), 300)}). ${fix}`, {
    cause: error,
  });
}
