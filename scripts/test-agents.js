// Installs the four real agent programs outside the project, and runs each through Muster against a mock model.
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, runOrExit, succeeds } from "./support/commands.js";
import { installPackages } from "./support/install.js";

const cache = join(tmpdir(), "muster-agent-programs");
const LOOPBACK_ONLY = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

installPackages();
installPrograms(await pinnedPackages());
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

function installPrograms(packages) {
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  if (statSync(cache).uid !== process.getuid()) throw new Error(`${cache} is another user's. Set TMPDIR to your own.`);
  const stamp = join(cache, "installed");
  if (readFileSync(stamp, { encoding: "utf8", flag: "a+" }) === packages.join(" ")) return;
  console.log(`Installing ${packages.join(", ")} in ${cache}.`);
  const options = ["--prefix", cache, "--save-exact", "--no-audit", "--no-fund", "--loglevel=error"];
  runOrExit("npm", ["install", ...options, ...packages], { cwd: cache });
  writeFileSync(stamp, packages.join(" "));
}
