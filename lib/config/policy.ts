import { budgetOf } from "../board/budget";
import type { Config, ProfileConfig } from "../board/config";
import { DEFAULTS } from "../board/limits";
import { builtInProfile, override, type Policy, type Profile, type Settings } from "../board/profile";
import { readFallback } from "./fallback";
import { withoutCredentials } from "./proxy";

type Key = keyof ProfileConfig;

const COMMON: Key[] = [
  "description",
  "constraints",
  "attempts",
  "timeout",
  "workers",
  "check",
  "sandbox",
  "delegates",
  "delegation",
  "external",
];
const OF_PROCESSES: Key[] = [...COMMON, "proxy", "env", "stall", "queue"];
const OF_AGENTS: Key[] = [...OF_PROCESSES, "model", "fallback", "tools", "prompt", "promptFile", "budget"];

/** The keys that mean something to each kind of profile. */
export const KEYS_OF: Record<Profile["kind"], Key[]> = {
  command: [...OF_PROCESSES, "command"],
  model: [...OF_AGENTS, "maxTurns"],
  acp: [...OF_AGENTS, "agent", "acp", "permissions"],
  external: [...COMMON, "lease"],
};

/** An agent program has models and tools of its own, which defaults written for the built-in agent would displace. */
const NOT_INHERITED_BY_ACP: Key[] = ["model", "fallback", "tools"];

export function kindOf({ command, agent, acp, external }: ProfileConfig): Profile["kind"] {
  if (external) return "external";
  if (agent !== undefined || acp !== undefined) return "acp";
  return command === undefined ? "model" : "command";
}

export function policyOf(config: Config): Policy {
  const { sequential = false, model = null, fallback, maxDepth, maxBatch, maxCards } = config.delegation ?? {};
  return {
    profiles: Object.entries(config.profiles ?? {}).map(([name, written]) => resolve(name, written, config)),
    checks: config.checks ?? {},
    delegation: {
      sequential,
      model,
      fallback: readFallback(fallback, config).models ?? null,
      maxDepth: maxDepth ?? DEFAULTS.maxDepth,
      maxBatch: maxBatch ?? DEFAULTS.maxBatch,
      maxCards: maxCards ?? DEFAULTS.maxCards,
    },
  };
}

export interface Capacity {
  workers: number;
  tools: number;
  /** With this many cards awaiting a person's review, no new card that needs one starts. */
  reviews: number | null;
  /** Only the profiles that have a limit of their own. */
  profiles: Map<string, number>;
}

export function capacityOf({ limits, defaults, profiles: written = {} }: Config): Capacity {
  const profiles = new Map<string, number>();
  for (const [name, profile] of Object.entries(written)) {
    const limit = profile.workers ?? defaults?.workers;
    if (limit !== undefined) profiles.set(name, limit);
  }
  return {
    workers: limits?.workers ?? DEFAULTS.workers,
    tools: limits?.tools ?? DEFAULTS.tools,
    reviews: limits?.reviews ?? null,
    profiles,
  };
}

function resolve(name: string, written: ProfileConfig, config: Config): Profile {
  const kind = kindOf(written);
  const inheritable = KEYS_OF[kind].filter((key) => kind !== "acp" || !NOT_INHERITED_BY_ACP.includes(key));
  const inherited = override(builtInProfile(kind), "defaults", settingsOf(config.defaults ?? {}, inheritable, config));
  return { ...override(inherited, "profile", settingsOf(written, KEYS_OF[kind], config)), name };
}

/** The loader has already read `promptFile` into `prompt`, and `workers` is capacity, which no swarm freezes. */
function settingsOf(written: ProfileConfig, keys: Key[], config: Config): Settings {
  const wanted: ProfileConfig = Object.fromEntries(keys.map((key) => [key, written[key]]));
  const {
    budget,
    fallback,
    proxy,
    delegation,
    promptFile: _file,
    workers: _workers,
    external: _kind,
    ...plain
  } = wanted;
  return {
    ...plain,
    ...budgetOf(budget),
    ...delegation,
    fallback: readFallback(fallback, config).models,
    proxy: proxy && withoutCredentials(proxy),
  };
}
