import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { SIZES } from "../../board/limits";
import { badInput, messageOf, Refusal } from "../../board/refusal";
import { shorten } from "../../board/words";
import { readSource, type Source } from "../../config/document/source";
import { decodeText, hasCode } from "../../system/files";

export interface PlanFile extends Source {
  name: string;
  /** Where its relative `dir` starts from. */
  base: string;
}

export async function readPlanFile(path: string): Promise<PlanFile> {
  const piped = path === "-";
  if (path.includes(" ") && !/\.\w+$/.test(path) && !existsSync(path)) {
    const advice = "For a prompt, use `muster add`. To have a goal planned, use `muster draft`.";
    throw new Refusal("bad_input", `There is no plan file "${shorten(path, 80)}". ${advice}`);
  }
  const name = piped ? "stdin" : path;
  const source = readSource(await readInput(path), name);
  if (source.value === null) throw new Refusal("bad_input", `${name} is empty. A plan needs at least "cards".`);
  return { ...source, name, base: baseOf(path) };
}

/** Throws an error again. If it is a refusal of the file, each fault is given its line there. */
export function blameFile(error: unknown, { locate, name }: Source & { name: string }): never {
  throw error instanceof Refusal && error.faults.length > 0 ? badInput(locate(error.faults), name) : error;
}

export function baseOf(path: string): string {
  return path === "-" ? process.cwd() : dirname(resolve(path));
}

/** The text of a file or, for "-", of standard input. */
export async function readInput(path: string): Promise<string> {
  try {
    if (path === "-") return decodeText(await buffer(process.stdin));
    if ((await stat(path)).size <= SIZES.requestBytes) return decodeText(await readFile(path));
    throw new Error(`It is over ${SIZES.requestBytes / 1024 / 1024} MB. Split it into several plans.`);
  } catch (error) {
    throw new Refusal("bad_input", `Cannot read ${path === "-" ? "stdin" : path}. ${explain(error)}`);
  }
}

export function explain(error: unknown): string {
  if (hasCode(error, "ENOENT")) return "There is no such file; check the path.";
  return hasCode(error, "EISDIR") ? "It is a directory; name the plan file in it." : messageOf(error);
}
