import { isAbsolute } from "node:path";
import type { Config } from "../board/config";
import { readTextIfPresent } from "../system/files";
import type { Home } from "../system/home";
import { proxiesIn } from "./proxy";

const MASK = "[secret]";
const TOKEN = /mst_[\w-]{43}/g;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
const COMMIT = /^[0-9a-f]{40}$/;
/**
 * A shorter value, such as DEBUG=1 or the "none" that a local server takes for a key, is also an ordinary word. A false
 * match costs less in one error than in a whole archive.
 */
const SHORTEST = { inError: 6, anywhere: 12 };

export interface Censor {
  text(text: string): string;
  bytes(bytes: Buffer): Buffer;
}

interface SecretSources {
  config: { current: Config };
  env: NodeJS.ProcessEnv;
  home: Home;
}

/** For the log and for exports. Muster stores no secret, but a worker may have printed one that it was given. */
export function censorFor({ config: { current: config }, env, home }: SecretSources): Censor {
  const values = [readTextIfPresent(home.token), ...secretVariables(config, env).map((name) => env[name])];
  const secrets = [
    ...values.map((value) => value?.trim() ?? "").filter(({ length }) => length >= SHORTEST.anywhere),
    ...passwordsIn(config, env),
  ];
  // An archive is JSON, and so is a transcript. One secret may be a part of another, so the longest goes first.
  const spellings = [...new Set(secrets.flatMap((secret) => [JSON.stringify(secret).slice(1, -1), secret]))];
  spellings.sort((a, b) => b.length - a.length);
  const asBytes = spellings.map((secret) => Buffer.from(secret).toString("latin1"));
  const mask = (whole: string, all: string[]) =>
    all.reduce((rest, secret) => rest.replaceAll(secret, MASK), whole.replace(TOKEN, MASK));
  return {
    text: (text) => mask(text, spellings),
    bytes: (bytes) => Buffer.from(mask(bytes.toString("latin1"), asBytes), "latin1"),
  };
}

/** For the error of a server, which may quote the key that it refuses. */
export function withoutSecret(error: string, value: string | undefined, label = "key"): string {
  const secret = value?.trim() ?? "";
  return secret.length < SHORTEST.inError ? error : error.replaceAll(secret, `[${label}]`);
}

/** For the error of a program, which may quote the proxy that it was given. */
export function withoutPasswords(error: string, config: Config, env: NodeJS.ProcessEnv): string {
  return passwordsIn(config, env).reduce((rest, password) => rest.replaceAll(password, MASK), error);
}

/** A path or a commit is no secret, and an archive that lacked one could not be imported. */
function secretVariables(config: Config, env: NodeJS.ProcessEnv): string[] {
  const { endpoints = {}, mcpServers = {}, webhooks = {}, profiles = {}, defaults, temporal } = config;
  const keys = [
    ...[...Object.values(endpoints), ...Object.values(mcpServers), temporal].map((each) => each?.keyEnv),
    ...Object.values(webhooks).flatMap(({ urlEnv, secretEnv }) => [urlEnv, secretEnv]),
  ];
  const given = [defaults, ...Object.values(profiles), ...Object.values(mcpServers)].flatMap((each) => each?.env ?? []);
  const suspects = [
    ...given.filter((name) => !COMMIT.test(env[name] ?? "")),
    ...Object.keys(env).filter((name) => SECRET_NAME.test(name)),
  ];
  return [...keys.filter((name) => name !== undefined), ...suspects.filter((name) => !isAbsolute(env[name] ?? ""))];
}

function passwordsIn({ defaults, profiles = {}, temporal }: Config, env: NodeJS.ProcessEnv): string[] {
  const proxies = [defaults, ...Object.values(profiles)].map((each) => each?.proxy);
  const addresses = [temporal?.gitRemote, ...proxies, ...proxiesIn(env)];
  return addresses.flatMap((address) => /(?<=\/\/)[^/]*:[^/]*@/.exec(address ?? "")?.[0] ?? []);
}
