import "../../bin/requirements.js";
import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

process.env.NEXT_TELEMETRY_DISABLED = "1";

/** Runs a program, the project's own tools included, in the project's root. Returns whether it succeeded. */
export function succeeds(program, args, options = {}) {
  const env = { ...process.env, PATH: join(root, "node_modules", ".bin") + delimiter + process.env.PATH };
  return spawnSync(program, args, { cwd: root, stdio: "inherit", env, ...options }).status === 0;
}

export function runOrExit(program, args, options) {
  if (succeeds(program, args, options)) return;
  console.error(`\n\`${[program, ...args].join(" ")}\` failed.`);
  process.exit(1);
}
