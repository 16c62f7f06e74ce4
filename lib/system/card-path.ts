import { mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { shellWord } from "../board/words";
import { writePrivateFile } from "./files";
import type { Home } from "./home";
import { installation } from "./installation";

/** Puts this installation's `muster` first on PATH. It is alone in its folder, so it hides no other program. */
export function withMusterOnPath(env: NodeJS.ProcessEnv, { bin, root }: Home): NodeJS.ProcessEnv {
  const command = [process.execPath, installation.bin].map(shellWord).join(" ");
  // A check or a setup is given no address, and would otherwise look for the board in the usual home.
  const home = `[ -n "$MUSTER_HOME" ] || export MUSTER_HOME=${shellWord(root)}`;
  mkdirSync(bin, { recursive: true });
  writePrivateFile(join(bin, "muster"), `#!/bin/sh\n${home}\nexec ${command} "$@"\n`, 0o700);
  return { ...env, PATH: bin + delimiter + (env.PATH || "/usr/local/bin:/usr/bin:/bin") };
}
