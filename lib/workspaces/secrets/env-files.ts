import { readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { parseEnv } from "node:util";
import { secretsOfVariable } from "../../config/secrets";
import { decodeText } from "../../system/files";
import { isEnvFile } from "./names";
import { nearbyFiles } from "./nearby-files";

/** A larger file is no list of settings. */
export const ENV_FILE_BYTES = 128 * 1024;

interface EnvFile {
  name: string;
  secrets: string[];
}

const searches = new Map<string, Promise<EnvFile[]>>();

/** Runs that start together in one directory share a search, which begins only once they have all asked. */
export function envFilesIn(dir: string, copy: string[]): Promise<EnvFile[]> {
  const key = [dir, ...copy].join("\0");
  const search =
    searches.get(key) ??
    new Promise(process.nextTick).then(() => {
      searches.delete(key);
      return nearbyFiles([dir, ...copy.map((path) => join(dir, path))])
        .filter(isEnvFile)
        .map((file) => ({ name: relative(dir, file), secrets: secretsInFile(file) }));
    });
  searches.set(key, search);
  return search;
}

function secretsInFile(file: string): string[] {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > ENV_FILE_BYTES) return [];
    const variables = Object.entries(parseEnv(decodeText(readFileSync(file)).replace(/\r(?!\n)/g, "\n")));
    // Node 20 takes an indented comment, or a line with no "=", for the start of the next name.
    return variables.flatMap(([name, value]) => secretsOfVariable(name.split(/\s/).at(-1) ?? "", value));
  } catch {
    return [];
  }
}
