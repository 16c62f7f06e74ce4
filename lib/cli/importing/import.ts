import { readImportFile } from "./file";
import { type ImportOptions, importTasks } from "./tasks";

/** Reads the file once, and hands it to whatever imports its kind. */
export async function importFile(path: string, options: ImportOptions): Promise<void> {
  const file = await readImportFile(path);
  return importTasks(file, options);
}
