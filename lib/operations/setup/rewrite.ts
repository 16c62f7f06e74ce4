import { badInput, Refusal } from "../../board/refusal";
import { noSuch } from "../../board/words";
import { keyIn } from "../../config/edit/edit";
import { type ConfigFile, readConfigFile, writeConfigFile } from "../../config/edit/file";
import type { Change } from "../../config/edit/nodes";
import { parseConfig } from "../../config/load";
import type { ConfigView, Settings } from "../../contract/setup";
import type { Call } from "../call";
import { checkForSecrets } from "./secrets";
import { sectionIn, viewOf } from "./view";

export type Noun = "profile" | "endpoint";

/** Nothing here waits, so no other request can come between the reading and the writing. */
export function rewrite(version: string, { config }: Call, edit: (file: ConfigFile) => string): ConfigView {
  const file = readConfigFile(config.file);
  if (file.version !== version) {
    throw new Refusal("wrong_state", `${file.path} has changed since it was read. Read it again, and repeat the edit.`);
  }
  const text = edit(file);
  requireSound(text, file.path);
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
  if (!Object.hasOwn(written, name)) throw new Refusal("not_found", noSuch(noun, name, Object.keys(written)));
  return { path: [key, name], written: written[name] };
}

export function assignments(path: string[], written: unknown, set: Settings): Change[] {
  const faults = [...checkForSecrets(set)];
  if (faults.length > 0) throw badInput(faults);
  const given = Object.entries(set).filter(([, value]) => value !== undefined);
  return given.map(([key, value]) => ({ path: [...path, keyIn(written, key)], value }));
}

function requireSound(text: string, path: string): void {
  try {
    parseConfig(text, path);
  } catch (error) {
    if (!(error instanceof Refusal && error.faults.length > 0)) throw error;
    // The lines are those of a text that nobody will ever see.
    throw badInput(error.faults.map(({ path, message }) => ({ path, message })));
  }
}
