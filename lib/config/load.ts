import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Config, configSchema } from "../board/config";
import { badInput, describeFault, type Fault, messageOf } from "../board/refusal";
import { decodeText, expandTilde, hasCode, readTextIfPresent } from "../system/files";
import { checkConfig, sectionsOf } from "./check-config";
import { check } from "./document/check";
import { readSource } from "./document/source";
import { warnAboutConfig } from "./warnings";

export interface LoadedConfig {
  config: Config;
  warnings: string[];
  /** The prompt files that went into it. */
  includes: string[];
}

/** A missing or empty file is an empty config. A faulty one throws a refusal that lists every fault with its line. */
export function loadConfig(file: string): LoadedConfig {
  return parseConfig(readText(file), file);
}

/** Parses and checks a text as if it were the contents of that file. */
export function parseConfig(text: string, file: string): LoadedConfig {
  const source = readSource(text, file);
  const { value: config, faults } = check(configSchema, source.value ?? {});
  // What a malformed entry was meant to say is unknown, so the meaning is checked only once the form is sound.
  if (!config || faults.length > 0) throw badInput(source.locate(faults), file);

  const warnings = source.locate([...warnAboutConfig(config)]).map((warning) => describeFault(warning, file));
  const includes = readPromptFiles(config, faults, "the config", (path) => resolve(dirname(file), expandTilde(path)));
  faults.push(...checkConfig(config));
  if (faults.length > 0) throw badInput(source.locate(faults), file);
  return { config, warnings, includes };
}

function readText(file: string): string {
  try {
    return readTextIfPresent(file) ?? "";
  } catch (error) {
    throw badInput([{ path: [], message: messageOf(error) }], file);
  }
}

/** Puts each file's text in `prompt`, so that a swarm freezes the words and not the path. Returns the paths. */
export function readPromptFiles(
  config: Config,
  faults: Fault[],
  holder: string,
  locate: (path: string) => string,
  read = (file: string) => decodeText(readFileSync(file)),
): string[] {
  return sectionsOf(config).flatMap(([section, written]) => {
    if (written.promptFile === undefined) return [];
    const path = [...section, "promptFile"];
    const file = locate(written.promptFile);
    if (written.prompt !== undefined)
      faults.push({ path, message: 'Both "prompt" and "promptFile" are set. Keep one.' });
    try {
      written.prompt = read(file).replaceAll("\r\n", "\n").trim();
    } catch (error) {
      const cause = hasCode(error, "ENOENT")
        ? `There is no such file; a relative path starts at ${holder}.`
        : messageOf(error);
      faults.push({ path, message: `Cannot read ${file}. ${cause}` });
    }
    return file;
  });
}
