import { execFile } from "node:child_process";

/** Asks the shell, which knows its own commands as well as those on PATH. The program is not run. */
export function isInstalled(program: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  return new Promise((resolve) => {
    execFile("/bin/sh", ["-c", 'command -v -- "$1"', "sh", program], { env }, (error) => resolve(!error));
  });
}
