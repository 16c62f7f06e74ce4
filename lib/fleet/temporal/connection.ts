import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { TemporalConfig } from "../../board/config";
import { messageOf } from "../../board/refusal";
import { shorten } from "../../board/words";
import { expandTilde } from "../../system/files";
import type { Home } from "../../system/home";
import type { ConnectionOptions } from "./sdk";

/** Reads the key and the certificates. Throws, naming it, if one is not there. */
export function connectionOptions(settings: TemporalConfig, home: Home, env: NodeJS.ProcessEnv): ConnectionOptions {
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
export function temporalTrouble({ address }: TemporalConfig, error: unknown): Error {
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const fix = "Check that it is running, and its address, namespace, key and certificates.";
  return new Error(`Temporal at ${address} cannot be used (${shorten(messageOf(root).trim(), 300)}). ${fix}`, {
    cause: error,
  });
}
