import type { Config } from "../board/config";
import { isAgent, type Profile, WORKSPACE_TOOLSETS } from "../board/profile";
import type { Fault, Path } from "../board/refusal";
import { sectionsOf } from "./check-config";
import { readFallback } from "./fallback";
import { usesGateway } from "./models";
import { KEYS_OF, policyOf } from "./policy";

const KIND_IN_WORDS: Record<Profile["kind"], string> = {
  command: "runs a command",
  model: "is the built-in agent",
  acp: "is an agent program",
  external: "is for external workers",
};

/** What does not stop the config from being used, but is surely not what was meant. */
export function* warnAboutConfig(config: Config): Generator<Fault> {
  yield* warnAboutChains(config);
  yield* warnAboutServers(config);
  for (const profile of policyOf(config).profiles) yield* warnAboutProfile(profile, config);
}

function* warnAboutChains(config: Config): Generator<Fault> {
  const chains: [Path, { fallback?: unknown }][] = [...sectionsOf(config), [["delegation"], config.delegation ?? {}]];
  for (const [path, written] of chains) {
    for (const problem of readFallback(written.fallback, config).problems) {
      yield { path: [...path, "fallback"], message: `${[...path, "fallback"].join(".")} ${problem}` };
    }
  }
}

function* warnAboutServers({ endpoints = {}, mcpServers = {}, webhooks = {}, temporal }: Config): Generator<Fault> {
  for (const [name, { free, prices }] of Object.entries(endpoints)) {
    if (free && prices) yield idle(["endpoints", name], "prices", `The endpoint "${name}" is "free"`, "Keep one.");
  }
  for (const [name, server] of Object.entries(mcpServers)) {
    const [has, key, instead] = server.command
      ? (["command", "keyEnv", "env"] as const)
      : (["url", "env", "keyEnv"] as const);
    if (server[key] === undefined) continue;
    yield idle(["mcpServers", name], key, `The MCP server "${name}" has a "${has}"`, `Use "${instead}".`);
  }
  for (const [name, { url, urlEnv }] of Object.entries(webhooks)) {
    if (url && urlEnv) yield idle(["webhooks", name], "url", `The webhook "${name}" has a "urlEnv"`, "Keep one.");
  }
  for (const key of ["caFile", "certFile", "keyFile", "serverName"] as const) {
    if (temporal?.tls === false && temporal[key])
      yield idle(["temporal"], key, 'Temporal has "tls: false"', "Keep one.");
  }
}

function* warnAboutProfile(profile: Profile, config: Config): Generator<Fault> {
  const path = ["profiles", profile.name ?? ""];
  const written = config.profiles?.[profile.name ?? ""] ?? {};
  const named = `The profile "${profile.name}"`;
  const subject = `${named} ${KIND_IN_WORDS[profile.kind]}`;
  for (const key of Object.keys(written).filter((key) => !KEYS_OF[profile.kind].some((known) => known === key))) {
    yield idle(path, key, subject, "Remove it.");
  }
  if (isAgent(profile) && !profile.tools.includes("delegate")) {
    const [cause, fix] = [`${named} lacks the tool "delegate"`, 'Add "delegate" to its "tools".'];
    if (written.delegates?.length) yield idle(path, "delegates", cause, fix);
    if (written.delegation) yield idle(path, "delegation", cause, fix);
  }
  if (profile.kind !== "acp") return;
  if (profile.tools.some(isToolset)) {
    yield {
      path: [...path, "tools"],
      message: `${subject} and has its own tools for files and commands. Remove "read", "write" and "shell" from its "tools".`,
    };
  }
  if (profile.fallback.length > 0 && !usesGateway(profile, config)) {
    yield { path: [...path, "fallback"], message: `${subject} on its own login, so "fallback" has no effect.` };
  }
}

function idle(path: Path, key: string, cause: string, fix: string): Fault {
  return { path: [...path, key], message: `${cause}, so its "${key}" has no effect. ${fix}` };
}

function isToolset(name: string): boolean {
  return WORKSPACE_TOOLSETS.some((toolset) => toolset === name);
}
