import { lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Config } from "../../board/config";
import { type ProjectFiles, type ProjectSettings, projectSchema } from "../../board/project";
import { PROJECT_FILE } from "../../board/project-trust";
import { badInput, type Fault, messageOf } from "../../board/refusal";
import { decodeText, expandTilde, hasCode, isInside } from "../../system/files";
import { sha256 } from "../../system/ids";
import { check, isMapping, spelling } from "../document/check";
import { readSource } from "../document/source";
import { readPromptFiles } from "../load";
import { checkProject, homeOnlyKeys, withoutHomeOnlyKeys } from "./check";

/** A person has to read it before trusting it. */
export const MOST_KILOBYTES = 256;

/** Plans and experiments could use the project file's name before project files existed. */
export const KEYS_OF_OTHER_FILES = ["cards", "phases", "variants"];

export interface ProjectReading {
  files: ProjectFiles;
  settings: ProjectSettings;
}

/**
 * Gives nothing if the repository has no project file. A faulty one throws a refusal that lists every fault with its
 * line. `checkTerms` holds its plan keys to the rules of a plan.
 */
export function readProject(
  root: string,
  config: Config,
  checkTerms: (settings: ProjectSettings) => Iterable<Fault>,
): ProjectReading | undefined {
  const file = join(root, PROJECT_FILE);
  if (!lstatSync(file, { throwIfNoEntry: false })) return undefined;
  const files: ProjectFiles = {};
  const read = (path: string) => (files[relative(root, path)] ??= readWithin(root, path));
  let text: string;
  try {
    text = read(file);
  } catch (error) {
    const cause = hasCode(error, "ENOENT") ? "It is a link to nothing. Mend or remove it." : messageOf(error);
    throw badInput([{ path: [], message: cause }], file);
  }

  const source = readSource(text, file);
  const written = source.value ?? {};
  if (isMapping(written) && Object.keys(written).some((key) => KEYS_OF_OTHER_FILES.includes(spelling(key)))) return;
  const { value: settings, faults } = check(projectSchema, withoutHomeOnlyKeys(written));
  faults.push(...homeOnlyKeys(written));
  // What a malformed entry was meant to say is unknown, so the meaning is checked only once the form is sound.
  if (!settings || faults.length > 0) throw badInput(source.locate(faults), file);

  readPromptFiles(settings, faults, PROJECT_FILE, (path) => resolve(root, expandTilde(path)), read);
  faults.push(...checkProject(settings, config), ...checkTerms(settings));
  if (faults.length > 0) throw badInput(source.locate(faults), file);
  return { files, settings };
}

export function digestOf(files: ProjectFiles): string {
  return sha256(JSON.stringify(files));
}

/** Git may give the same commit other line endings, which is no change to trust again. */
function readWithin(root: string, path: string): string {
  const real = isInside(root, path) ? realpathSync.native(path) : path;
  if (!isInside(root, real)) throw new Error("It lies outside the repository. Put the file itself in there.");
  const stats = statSync(real);
  if (!stats.isFile()) throw new Error("It is not a plain file. Put one in its place.");
  if (stats.size > MOST_KILOBYTES * 1024) throw new Error(`It is over ${MOST_KILOBYTES} KB. Shorten it.`);
  return decodeText(readFileSync(real)).replace(/\r\n?/g, "\n");
}
