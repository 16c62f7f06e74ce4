import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** The files that ship with Muster. */
export const installation = {
  root,
  bin: join(root, "bin", "muster.js"),
  helper: join(root, "dist", "helper.js"),
  bridge: join(root, "dist", "bridge.js"),
  relay: join(root, "dist", "relay.cjs"),
  forecaster: join(root, "dist", "forecaster.js"),
  thread: join(root, "dist", "thread.js"),
  configSchema: join(root, "dist", "schemas", "config.json"),
  migrations: join(root, "drizzle"),
  webApp: join(root, "out"),
  examples: join(root, "examples"),
};

/** This module lies at one depth as source and at another in the bundle. */
function findRoot(dir: string): string {
  return existsSync(join(dir, "package.json")) || dir === dirname(dir) ? dir : findRoot(dirname(dir));
}
