import { createRequire } from "node:module";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";

/** Throws, in plain words, if the compiled part of better-sqlite3 cannot be loaded. */
export function requireBinding(): void {
  try {
    new Sqlite(":memory:").close();
  } catch (cause) {
    const dir = dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
    const rebuild = "npm rebuild better-sqlite3 --ignore-scripts=false";
    const project = dir.replace(/\/node_modules\/better-sqlite3$/, "");
    throw new Error(`SQLite's binding ${faultOf(String(cause))}. Run \`${rebuild}\` in ${project}.`, { cause });
  }
}

/** Neither fault has a code of its own. */
function faultOf(message: string): string {
  if (/NODE_MODULE_VERSION|did not self-register/.test(message)) {
    return `was built for another version of Node, and this is ${process.version}`;
  }
  if (/Could not locate|Cannot find module/.test(message)) return "is missing, as it is when install scripts are off";
  return `cannot be loaded (${message.split("\n")[0]})`;
}
