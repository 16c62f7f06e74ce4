import type { Config } from "../board/config";
import type { Profile } from "../board/profile";

export const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"];
/** As NO_PROXY spells it. Not every program takes a range, or a name for its subdomains too. */
export const LOOPBACK = ["localhost", ".localhost", "127.0.0.1", "127.0.0.0/8", "::1", "0.0.0.0"];

/** A proxy's address as it may be stored and shown. */
export function withoutCredentials(proxy: string): string {
  return new URL(proxy).origin;
}

/** The proxy that a swarm froze, with the user name and password that the config has for it now. */
export function proxyOf({ name, proxy }: Profile, config: Config): string | undefined {
  if (proxy === null) return undefined;
  const written = [config.profiles?.[name ?? ""]?.proxy, config.defaults?.proxy];
  return written.find((address) => address && withoutCredentials(address) === proxy) ?? proxy;
}

/** One of the standard proxy variables, such as HTTPS_PROXY, read as curl reads it. */
export function proxyVariable(name: string, env: NodeJS.ProcessEnv): { name: string; address: string } | undefined {
  const spelling = [name.toLowerCase(), name].find((each) => env[each]?.trim());
  return spelling === undefined ? undefined : { name: spelling, address: withScheme(env[spelling]?.trim() ?? "") };
}

/** Every proxy that the environment names, including one that the other spelling of its variable outranks. */
export function proxiesIn(env: NodeJS.ProcessEnv): string[] {
  const names = PROXY_VARIABLES.flatMap((name) => [name, name.toLowerCase()]);
  return names.flatMap((name) => (env[name] ? withScheme(env[name]) : []));
}

/** The entries of NO_PROXY, in both of its spellings. */
export function exemptHosts({ no_proxy = "", NO_PROXY = "" }: NodeJS.ProcessEnv): string[] {
  return `${no_proxy},${NO_PROXY}`.split(/[\s,]+/).filter(Boolean);
}

/** An IPv6 address has brackets in a URL, and none in NO_PROXY. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

function withScheme(address: string): string {
  return address.includes("://") ? address : `http://${address}`;
}
