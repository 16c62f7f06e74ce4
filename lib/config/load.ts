import { type Config, configSchema } from "../board/config";
import { badInput, type Fault, messageOf } from "../board/refusal";
import { readTextIfPresent } from "../system/files";
import { check } from "./document/check";
import { readSource } from "./document/source";
import { findModel } from "./models";

const UNSUPPORTED = Object.fromEntries(
  ["agent", "acp", "external", "lease", "queue", "temporal", "tools", "mcpServers", "checks", "check", "delegation"]
    .concat(["delegates", "fallback", "maxTurns", "promptFile", "proxy", "permissions", "requests"])
    .map((key) => [key, "Remove it."]),
);

/** A missing or empty file is an empty config. A faulty one throws a refusal that lists every fault with its line. */
export function loadConfig(file: string): Config {
  const source = readSource(readText(file), file);
  const { value: config, faults } = check(configSchema, source.value ?? {}, UNSUPPORTED);
  // What a faulty entry was meant to say is unknown, so references are checked only once the entries are sound.
  if (config && faults.length === 0) faults.push(...checkModels(config));
  if (!config || faults.length > 0) throw badInput(source.locate(faults), file);
  return config;
}

function readText(file: string): string {
  try {
    return readTextIfPresent(file) ?? "";
  } catch (error) {
    throw badInput([{ path: [], message: messageOf(error) }], file);
  }
}

function* checkModels(config: Config): Generator<Fault> {
  const inherited = config.defaults?.model;
  yield* checkModel(inherited, ["defaults", "model"], config);
  for (const [name, { command, model }] of Object.entries(config.profiles ?? {})) {
    const path = ["profiles", name];
    if (command === undefined && (model ?? inherited) === undefined) {
      yield { path, message: `The profile "${name}" needs a "model" or a "command".` };
    } else if (command !== undefined && model !== undefined) {
      yield { path, message: `The profile "${name}" has both a "model" and a "command". Keep one.` };
    } else {
      yield* checkModel(model, [...path, "model"], config);
    }
  }
}

function* checkModel(reference: string | undefined, path: string[], config: Config): Generator<Fault> {
  const found = reference && findModel(reference, config);
  if (typeof found === "string") yield { path, message: found };
}
