import { existsSync } from "node:fs";
import type { Config } from "../board/config";
import { proxiesIn } from "./proxy";

/** A shorter value, such as the 1 of DEBUG=1, is also ordinary text. */
export const SHORTEST = { underSecretName: 6, underAnyName: 12 };

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|(^|_)(PASS|PWD|PW|PAT|PIN|AUTH|SALT|DSN)(_|$)/i;
const SETTING_NAME = new RegExp(
  "(^|_)(ENV|ENVIRONMENT|MODE|LEVEL|REGION|ZONE|TZ|TIMEZONE|LANG|LOCALE|HOST|HOSTNAME|DOMAIN|PORT|NAME|USER|USERNAME|" +
    "PROFILE|MODEL|VERSION|OPTIONS|OPTS|HOME|DIR|PATH|FILE|TIMEOUT|TTL|TOKENS)$|^GIT_CONFIG_KEY_",
  "i",
);
/** Values that people use as a password for a server that asks for one and does not check it. */
const PLACEHOLDER =
  /^(password|secret|changeme|example|postgres|ollama|lm-studio|not-needed|default|disabled|enabled)$/i;
const PATH = /^(~|\.\.?)?\//;
const COMMIT = /^[0-9a-f]{40}$/;
const PLAIN_ADDRESS = /^[\w+]+:\/\/[\w.-]+(:\d+)?(\/[a-z_]{0,20}\d?)*$/;
const LOGIN = /(?<=\/\/)[^/:]*:([^/]*)@/;

/** The secrets in a machine's variables and in the config. `given` names more variables that a worker gets. */
export function secretsIn(config: Config, env: NodeJS.ProcessEnv, given: string[] = []): string[] {
  const { endpoints = {}, mcpServers = {}, webhooks = {}, profiles = {}, defaults, temporal } = config;
  const keys = [
    ...[...Object.values(endpoints), ...Object.values(mcpServers), temporal].map((each) => each?.keyEnv),
    ...Object.values(webhooks).flatMap(({ urlEnv, secretEnv }) => [urlEnv, secretEnv]),
  ];
  const users = [defaults, ...Object.values(profiles)];
  const named = [...given, ...[...users, ...Object.values(mcpServers)].flatMap((each) => each?.env ?? [])];
  // An agent program on its own login gets keys that the config does not name.
  const unnamed = Object.keys(env).filter((name) => SECRET_NAME.test(name));
  const addresses = [temporal?.gitRemote, ...users.map((each) => each?.proxy), ...proxiesIn(env)];
  return [
    ...keys.flatMap((name) => asSecret(name && env[name])),
    ...named.flatMap((name) => secretsOfVariable(name, env[name])),
    ...unnamed.flatMap((name) => secretsOfVariable(name, env[name]).filter(isUnmistakable)),
    ...addresses.flatMap((address = "") => [...(LOGIN.exec(address)?.slice(0, 1) ?? []), ...passwordIn(address)]),
  ];
}

/** Its value, unless that is plainly a setting, and the password of an address in it. */
export function secretsOfVariable(name: string, written = ""): string[] {
  const value = written.trim();
  return [...(isSetting(name, value) ? [] : asSecret(value)), ...passwordIn(value)];
}

/** Whether it can be masked in any text at all, with no fear of hitting a word, a number or an id. */
export function isUnmistakable(secret: string): boolean {
  return secret.length >= SHORTEST.underAnyName || /:.*@$/.test(secret);
}

function isSetting(name: string, value: string): boolean {
  if (SETTING_NAME.test(name)) return true;
  // One key in 64 that is written in base64 starts with a slash.
  if (SECRET_NAME.test(name)) return PATH.test(value) && (!value.startsWith("/") || existsSync(value));
  return value.length < SHORTEST.underAnyName || [PATH, COMMIT, PLAIN_ADDRESS].some((plain) => plain.test(value));
}

function passwordIn(address: string): string[] {
  return asSecret(LOGIN.exec(address)?.[1]);
}

function asSecret(written = ""): string[] {
  const value = written.trim();
  return value.length < SHORTEST.underSecretName || PLACEHOLDER.test(value) ? [] : [value];
}
