import { mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const made = [];

/** A directory that is removed when the test ends, after all of the test's other cleanup. */
export function tempDir() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "muster-")));
  made.push(dir);
  return dir;
}

export async function removeTempDirs() {
  await Promise.all(made.splice(0).map((dir) => rm(dir, { recursive: true, force: true, maxRetries: 5 })));
}
