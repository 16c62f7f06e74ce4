import { isAbsolute } from "node:path";
import { readTextIfPresent } from "../../system/files";
import type { Services } from "../call";

const MASK = "[secret]";
const TOKEN = /mst_[\w-]{43}/g;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
/** A shorter one, such as the "none" that a local server takes for a key, is also an ordinary word. */
const SHORTEST_SECRET = 12;

export interface Censor {
  text(text: string): string;
  bytes(bytes: Buffer): Buffer;
}

/** Muster stores no secret, but a worker may have printed one that it was given. */
export function censorFor({ config, env, home }: Pick<Services, "config" | "env" | "home">): Censor {
  const { endpoints = {}, mcpServers = {}, webhooks = {} } = config.current;
  const names = [
    ...[...Object.values(endpoints), ...Object.values(mcpServers)].map(({ keyEnv }) => keyEnv),
    ...Object.values(webhooks).flatMap(({ urlEnv, secretEnv }) => [urlEnv, secretEnv]),
    ...Object.keys(env).filter((name) => SECRET_NAME.test(name) && !isAbsolute(env[name] ?? "")),
  ];
  const proxies = [config.current.defaults, ...Object.values(config.current.profiles ?? {})].map((each) => each?.proxy);
  const secrets = [
    ...[readTextIfPresent(home.token)?.trim(), ...names.map((name) => env[name ?? ""])].flatMap((value) =>
      value && value.length >= SHORTEST_SECRET ? value : [],
    ),
    ...proxies.flatMap((proxy) => /(?<=\/\/)[^/]*:[^/]*@/.exec(proxy ?? "")?.[0] ?? []),
  ];
  // An archive is JSON, and so is a transcript.
  const spellings = [...new Set(secrets.flatMap((secret) => [JSON.stringify(secret).slice(1, -1), secret]))];
  const text = (whole: string) =>
    spellings.reduce((rest, secret) => rest.replaceAll(secret, MASK), whole.replace(TOKEN, MASK));
  return { text, bytes: (bytes) => Buffer.from(text(bytes.toString("latin1")), "latin1") };
}
