import type { Config, ProfileConfig } from "../board/config";
import { BUILT_IN_TOOLS, type Profile } from "../board/profile";
import { PROVIDERS } from "../board/providers";
import type { Fault, Path } from "../board/refusal";
import { noSuch } from "../board/words";
import { findModel } from "./models";
import { kindOf, policyOf } from "./policy";
import { protocolMismatch } from "./protocols";

/** Checks what the schema cannot: whether the parts of a config fit together. */
export function* checkConfig(config: Config): Generator<Fault> {
  for (const [name, { url, keyEnv, provider }] of Object.entries(config.endpoints ?? {})) {
    const path = ["endpoints", name];
    if (name.includes("/")) yield { path, message: `An endpoint's name cannot contain a slash. Rename "${name}".` };
    if (!url && provider && !PROVIDERS[provider].url) {
      yield {
        path,
        message: `${PROVIDERS[provider].title} has a different address for each account. Give the endpoint "${name}" a "url".`,
      };
    } else if (!url && !keyEnv && !provider) {
      yield {
        path,
        message: `The endpoint "${name}" has no address. Give it a "url" or a "provider". With only a "keyEnv", it uses the usual address of its "api".`,
      };
    }
  }
  for (const [name, { command, url }] of Object.entries(config.mcpServers ?? {})) {
    const path = ["mcpServers", name];
    if (!command === !url) yield { path, message: `The MCP server "${name}" needs either a "command" or a "url".` };
    if (BUILT_IN_TOOLS.includes(name))
      yield { path, message: `"${name}" already names a set of built-in tools. Give this MCP server another name.` };
  }
  if (!config.temporal?.certFile !== !config.temporal?.keyFile) {
    yield {
      path: ["temporal"],
      message: 'Mutual TLS needs both "certFile" and "keyFile". Add the one that is missing.',
    };
  }
  yield* checkModel(config.defaults?.model, ["defaults"], config);
  yield* checkModel(config.delegation?.model, ["delegation"], config);
  for (const [path, written] of sectionsOf(config)) yield* checkNames(written, path, config);
  for (const profile of policyOf(config).profiles) {
    yield* checkProfile(profile, config.profiles?.[profile.name ?? ""] ?? {}, config);
  }
}

/** The defaults and each profile, with their paths. */
export function sectionsOf({ defaults, profiles = {} }: Config): [Path, ProfileConfig][] {
  const named = Object.entries(profiles).map(([name, written]): [Path, ProfileConfig] => [["profiles", name], written]);
  return defaults ? [[["defaults"], defaults], ...named] : named;
}

function* checkProfile(profile: Profile, written: ProfileConfig, config: Config): Generator<Fault> {
  const path = ["profiles", profile.name ?? ""];
  const subject = `The profile "${profile.name}"`;
  if (kindOf(written) === "acp" && written.command !== undefined) {
    yield { path, message: `${subject} has both an agent program and a "command". Keep one.` };
  }
  if (written.external && (written.command ?? written.agent ?? written.acp) !== undefined) {
    yield {
      path,
      message: `${subject} is "external", so Muster starts nothing for it. Remove either "external", or its "command", "agent" or "acp".`,
    };
  }
  if (profile.queue !== undefined && !config.temporal) {
    const fix = 'Add "temporal: { address: HOST:PORT }", or remove the queue.';
    yield {
      path: [...path, "queue"],
      message: `${subject} has a "queue", and the config names no Temporal server. ${fix}`,
    };
  }
  if (profile.kind === "model") {
    if (!profile.model) yield { path, message: `${subject} needs a "model", an "agent" or a "command".` };
    yield* checkModel(written.model, path, config);
  }
  const mismatch = protocolMismatch(profile, config);
  if (mismatch) yield { path: [...path, "model"], message: mismatch };
}

function* checkModel(reference: string | undefined, path: Path, config: Config): Generator<Fault> {
  const found = reference && findModel(reference, config);
  if (typeof found === "string") yield { path: [...path, "model"], message: found };
}

function* checkNames({ tools = [], delegates = [] }: ProfileConfig, path: Path, config: Config): Generator<Fault> {
  const knownTools = [...BUILT_IN_TOOLS, ...Object.keys(config.mcpServers ?? {})];
  for (const tool of tools.filter((name) => !knownTools.includes(name))) {
    yield { path: [...path, "tools"], message: noSuch("tool", tool, knownTools) };
  }
  const profiles = Object.keys(config.profiles ?? {});
  for (const profile of delegates.filter((name) => !profiles.includes(name))) {
    yield { path: [...path, "delegates"], message: noSuch("profile", profile, profiles) };
  }
}
