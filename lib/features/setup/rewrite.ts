import { isDeepStrictEqual } from "node:util";
import type { Config } from "../../board/config";
import { badInput, Refusal, refuseFaults } from "../../board/refusal";
import { refuseName } from "../../board/unknown-name";
import { isMapping } from "../../config/document/check";
import { keyIn } from "../../config/edit/edit";
import { type ConfigFile, readConfigFile, writeConfigFile } from "../../config/edit/file";
import type { Change } from "../../config/edit/nodes";
import { parseConfig } from "../../config/load";
import { type ConfigView, HIDDEN, type Settings } from "../../contract/setup";
import type { Call } from "../../operations/call";
import { checkForSecrets } from "./secrets";
import { sectionIn, viewOf } from "./view";

export type Noun = "profile" | "endpoint" | "webhook";

const BY_MODEL = ["prices", "models"];

/** Nothing here waits, so no other request can come between the reading and the writing. */
export function rewrite(version: string, { config }: Call, edit: (file: ConfigFile) => string): ConfigView {
  const file = readConfigFile(config.file);
  if (file.version !== version) {
    throw new Refusal("wrong_state", `${file.path} has changed since it was read. Read it again, and repeat the edit.`);
  }
  const text = edit(file);
  soundIn(text, file.path);
  writeConfigFile(file, text);
  config.fresh();
  return viewOf(readConfigFile(file.path));
}

export function addition(file: ConfigFile, noun: Noun, name: string, set: Settings): Change[] {
  const { key, written } = sectionIn(file, `${noun}s`);
  if (Object.hasOwn(written, name)) {
    const message = `The config already has the ${noun} "${name}". Edit that one, or choose another name.`;
    throw badInput([{ path: ["name"], message }]);
  }
  return [{ path: [key, name], value: {} }, ...assignments([key, name], {}, set)];
}

export function entryIn(file: ConfigFile, noun: Noun, name: string): { path: string[]; written: unknown } {
  const { key, written } = sectionIn(file, `${noun}s`);
  if (!Object.hasOwn(written, name)) refuseName(noun, name, Object.keys(written));
  return { path: [key, name], written: written[name] };
}

export function assignments(path: string[], written: unknown, set: Settings): Change[] {
  return Object.entries(set).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const spelled = keyIn(written, key);
    const before = isMapping(written) && BY_MODEL.includes(key) ? written[spelled] : undefined;
    return differences([...path, spelled], key, before, value);
  });
}

/** A table is changed cell by cell, so that the rest of it keeps its comments and its hidden parts. */
function differences(path: string[], key: string, before: unknown, value: unknown): Change[] {
  if (before !== undefined && (value === HIDDEN || isDeepStrictEqual(before, value))) return [];
  if (isMapping(before) && isMapping(value)) {
    const keys = Object.keys({ ...before, ...value });
    return keys.flatMap((each) => differences([...path, each], each, before[each], value[each] ?? null));
  }
  refuseFaults(checkForSecrets({ [key]: value }));
  return [{ path, value }];
}

export function soundIn(text: string, path: string): Config {
  try {
    return parseConfig(text, path).config;
  } catch (error) {
    if (!(error instanceof Refusal && error.faults.length > 0)) throw error;
    // The lines are those of a text that nobody will ever see.
    throw badInput(error.faults.map(({ path, message }) => ({ path, message })));
  }
}
