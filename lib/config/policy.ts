import type { Config, ProfileConfig } from "../board/config";
import { DEFAULTS } from "../board/limits";
import { builtInProfile, override, type Policy, type Profile, type Settings } from "../board/profile";

export function policyOf(config: Config): Policy {
  const written = Object.entries(config.profiles ?? {});
  return { profiles: written.map(([name, profile]) => resolveProfile(name, profile, config.defaults ?? {})) };
}

export interface Capacity {
  workers: number;
  /** Only the profiles that have a limit of their own. */
  profiles: Map<string, number>;
}

export function capacityOf(config: Config): Capacity {
  const profiles = new Map<string, number>();
  for (const [name, profile] of Object.entries(config.profiles ?? {})) {
    const limit = profile.workers ?? config.defaults?.workers;
    if (limit !== undefined) profiles.set(name, limit);
  }
  return { workers: config.limits?.workers ?? DEFAULTS.workers, profiles };
}

function resolveProfile(name: string, written: ProfileConfig, defaults: ProfileConfig): Profile {
  const kind = written.command === undefined ? "model" : "command";
  const inherited = override(builtInProfile(kind), "defaults", settingsFor(kind, defaults));
  return { ...override(inherited, "profile", settingsFor(kind, written)), name };
}

function settingsFor(kind: Profile["kind"], written: ProfileConfig): Settings {
  const { description, constraints, attempts, timeout, stall, command, env, model, prompt } = written;
  const own = kind === "command" ? { command, env } : { model, prompt };
  return { description, constraints, attempts, timeout, stall, ...own };
}
