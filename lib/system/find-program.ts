import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** The file that starting this program in `cwd` would run. */
export function findProgram(program: string, cwd: string, { PATH = "" }: NodeJS.ProcessEnv): string | undefined {
  const dirs = program.includes("/") ? [""] : PATH.split(delimiter);
  return dirs.map((dir) => resolve(cwd, dir, program)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
