import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { firstLine } from "../board/words";
import { findProgram } from "../system/find-program";
import type { Home } from "../system/home";
import { capture } from "../system/processes/capture";
import { inShell } from "../system/processes/protocol";
import { bubblewrapOptions } from "./bubblewrap";
import type { PlacedLayer } from "./layers";
import { seatbeltOptions } from "./seatbelt";

const PROBE_MS = 20_000;
const INSTALL = "Install bubblewrap: `sudo apt-get install bubblewrap`, or `sudo dnf install bubblewrap`.";
const ALLOW =
  "It needs user namespaces. Most containers forbid them, and Ubuntu does until `sudo apt-get install apparmor-profiles` and " +
  "`sudo apparmor_parser -r /usr/share/apparmor/extra-profiles/bwrap-userns-restrict`.";
const GO_WITHOUT = 'To go without, which gives agents all your rights, put "sandbox: false" in the config.';

/** An empty file is not valid in these formats, and Maven, for one, would not start. */
const BLANKS: Record<string, string> = { ".json": "{}", ".xml": "<settings/>" };

export interface SandboxHost {
  home: Home;
  env: NodeJS.ProcessEnv;
}

/** The programs that have been seen to work. A failure is not remembered, so that mending it and retrying is enough. */
const working = new Set<string>();

/** Says why nothing can be confined on this machine, and the ways on. Gives nothing if the sandbox works. */
export async function whyNoSandbox(host: SandboxHost): Promise<string | undefined> {
  const program = programOf(host.env);
  if (!program) return `This machine has no sandbox to confine agents in. ${INSTALL} ${GO_WITHOUT}`;
  if (working.has(program)) return undefined;
  const [, ...args] = confine(inShell("exit 0"), [], { ...host, ownNetwork: true });
  const limits = { env: {} as NodeJS.ProcessEnv, most: 4096, timeout: PROBE_MS, signal: new AbortController().signal };
  const { code, stderr } = await capture(program, args, limits);
  if (code === 0) return void working.add(program);
  const cause = firstLine(stderr) || `it ended with ${code}`;
  return `The sandbox does not work on this machine (${cause}). ${process.platform === "linux" ? `${ALLOW} ` : ""}${GO_WITHOUT}`;
}

/** The command line that runs a program under these layers. With `ownNetwork` it reaches nothing but its own loopback. */
export function confine(
  argv: string[],
  layers: PlacedLayer[],
  { home, env, ownNetwork }: SandboxHost & { ownNetwork: boolean },
): string[] {
  const program = programOf(env);
  if (!program) throw new Error(`This machine has no sandbox. ${INSTALL}`);
  const options =
    process.platform === "linux"
      ? bubblewrapOptions(layers, { ownNetwork, blankFor: (path) => blankFor(path, home) })
      : seatbeltOptions(layers, { ownNetwork });
  return [program, ...options, ...argv];
}

function programOf(env: NodeJS.ProcessEnv): string | undefined {
  return findProgram(process.platform === "linux" ? "bwrap" : "/usr/bin/sandbox-exec", "/", env);
}

function blankFor(hidden: string, { caches }: Home): string {
  const text = BLANKS[extname(hidden)];
  const file = join(caches, `blank${text ? extname(hidden) : ""}`);
  if (existsSync(file)) return file;
  mkdirSync(caches, { recursive: true, mode: 0o700 });
  writeFileSync(file, text ?? "");
  return file;
}
