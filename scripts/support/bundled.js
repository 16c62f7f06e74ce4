import { basename, join } from "node:path";
import { serverBundle } from "./builds.js";
import { root, succeeds } from "./commands.js";

/** The benchmarks read memory and processor time from /proc. */
export function requireLinux() {
  if (process.platform === "linux") return;
  console.error("This benchmark reads /proc, so it runs only on Linux.");
  process.exit(2);
}

/** Runs a script that imports Muster's TypeScript, with the arguments of this one. */
export async function runBundled(entry, external = []) {
  const outdir = join(root, "node_modules", ".cache", "muster", entry.replaceAll("/", "-"));
  const options = { ...serverBundle, entryPoints: [entry], outdir, external: [...serverBundle.external, ...external] };
  await (await import("esbuild")).build(options);
  const script = join(outdir, basename(entry).replace(/\.ts$/, ".js"));
  process.exitCode = succeeds(process.execPath, [script, ...process.argv.slice(2)]) ? 0 : 1;
}
