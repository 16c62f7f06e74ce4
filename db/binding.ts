import { createRequire } from "node:module";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";

/** Throws, in plain words, if the compiled part of better-sqlite3 cannot be loaded. */
export function requireBinding(): void {
  try {
    new Sqlite(":memory:").close();
  } catch (cause) {
    throw new Error(`SQLite's binding ${faultOf(String(cause))}. ${remedy()}`, { cause });
  }
}

/** Version 13 comes compiled, for recent systems, and has no install script for `npm rebuild` to run. */
function remedy(): string {
  const load = createRequire(import.meta.url);
  const manifest = load.resolve("better-sqlite3/package.json");
  const { scripts }: { scripts: { install?: string } } = load(manifest);
  const dir = dirname(manifest);
  if (!scripts.install) return `To compile it for this system, run \`npm run build-release\` in ${dir}.`;
  return `Run \`npm rebuild better-sqlite3 --ignore-scripts=false\` in ${dirname(dirname(dir))}.`;
}

/** Neither fault has a code of its own. */
function faultOf(message: string): string {
  if (/NODE_MODULE_VERSION|did not self-register/.test(message)) {
    return `was built for another version of Node, and this is ${process.version}`;
  }
  if (/Could not locate|Cannot find module/.test(message)) return "is missing";
  return `cannot be loaded (${message.split("\n")[0]})`;
}
