// Installs the four real agent programs outside the project, and runs each through Muster against a mock model.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, succeeds } from "./support/commands.js";
import { installPackages } from "./support/install.js";
import { installOutside } from "./support/outside.js";
import { provideSandbox } from "./support/system-package.js";

const NOBODY = 65534;
/** Only root can bring up loopback, but Codex cannot start its own sandbox inside Muster's as root. */
const AS_USER = `unshare --map-user=${process.getuid() || NOBODY} --map-group=${process.getgid() || NOBODY}`;
const LOOPBACK_ONLY = ["--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec ${AS_USER} "$@"`, "sh"];

installPackages();
provideSandbox();
const cache = installOutside("muster-agent-programs", await pinnedPackages());
process.env.AGENT_PROGRAMS_BIN = join(cache, "node_modules", ".bin");

const vitest = ["vitest", "run", "--config", "test/agents/vitest.config.ts", ...process.argv.slice(2)];
const isolated = succeeds("unshare", [...LOOPBACK_ONLY, "true"], { stdio: "ignore" });
console.log(
  isolated ? "The programs can reach only loopback." : "This system cannot cut the programs off the network.",
);
const [program, ...args] = isolated ? ["unshare", ...LOOPBACK_ONLY, ...vitest] : vitest;
process.exitCode = succeeds(program, args) ? 0 : 1;

/** The versions that Muster tells people to install are the ones that it tests. */
async function pinnedPackages() {
  const source = readFileSync(join(root, "lib/runners/acp/presets.ts"), "utf8");
  const { code } = await (await import("esbuild")).transform(source, { loader: "ts" });
  const { PRESETS } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  return Object.values(PRESETS).map((preset) => preset.package);
}
