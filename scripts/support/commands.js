import "../../bin/requirements.js";
import { execFile, spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

process.env.NEXT_TELEMETRY_DISABLED = "1";

/** Runs a program, the project's own tools included, in the project's root. Returns whether it succeeded. */
export function succeeds(program, args, options = {}) {
  return spawnSync(program, args, { ...inProject(), stdio: "inherit", ...options }).status === 0;
}

/** The same without blocking. It keeps what the program prints, so that several can run side by side. */
export function inBackground(program, args) {
  return new Promise((resolve) => {
    execFile(program, args, { ...inProject(), maxBuffer: Number.POSITIVE_INFINITY }, (error, stdout, stderr) => {
      resolve({ succeeded: !error, output: stdout + stderr || (error?.message ?? "") });
    });
  });
}

export function runOrExit(program, args, options) {
  if (succeeds(program, args, options)) return;
  console.error(`\n\`${[program, ...args].join(" ")}\` failed.`);
  process.exit(1);
}

function inProject() {
  const PATH = join(root, "node_modules", ".bin") + delimiter + process.env.PATH;
  return { cwd: root, env: { ...process.env, PATH } };
}
