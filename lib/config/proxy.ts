import type { Config } from "../board/config";
import type { Profile } from "../board/profile";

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
