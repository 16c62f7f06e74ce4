import { dirname } from "node:path";
import { Refusal } from "../../board/refusal";
import { isDirectory } from "../../system/files";
import { importArchive, isArchive } from "./archive";
import { readImportFile } from "./file";
import { holdsProfiles, importProfiles, type ProfileImportOptions } from "./profiles";
import { type ImportOptions, importTasks } from "./tasks";

/** Reads the file once, and hands it to whatever imports its kind. */
export async function importFile(path: string, options: ImportOptions & ProfileImportOptions): Promise<void> {
  if (isDirectory(path)) return importProfiles([path], options);
  const file = await readImportFile(path);
  const { name, text } = file;
  if (options.format !== undefined) return importTasks(file, options);
  if (holdsProfiles(text)) return importProfiles([{ name, text, dir: dirname(file.path ?? process.cwd()) }], options);
  if (!isArchive(text)) return importTasks(file, options);
  if (options.print) throw new Refusal("bad_input", `${name} is an archive, which has no plan to print. Import it.`);
  return importArchive(path, { ...options, text });
}
