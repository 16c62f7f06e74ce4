import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, runOrExit } from "./commands.js";

export const serverBundle = {
  absWorkingDir: root,
  entryPoints: {
    muster: "lib/cli/main.ts",
    helper: "lib/system/processes/helper.ts",
    bridge: "lib/runners/acp/bridge.ts",
    thread: "lib/server/thread/entry.ts",
    forecaster: "lib/features/forecast/thread.ts",
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: ["better-sqlite3", "next"],
  // Its main file loads the rest in a way that a bundler cannot follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  // Bundled CommonJS packages expect `require`, which an ES module does not have.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  logLevel: "warning",
};

/** It starts with each process that has a network of its own, and Node starts CommonJS sooner. */
export const relayBundle = {
  absWorkingDir: root,
  entryPoints: ["lib/sandbox/relay.ts"],
  outfile: "dist/relay.cjs",
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20",
  logLevel: "warning",
};

export const builds = {
  server: () =>
    unlessCurrent("dist", ["lib", "db", "package.json", "scripts/support/builds.js"], async () => {
      rmSync(join(root, "dist"), { recursive: true, force: true });
      await Promise.all([serverBundle, relayBundle].map((await import("esbuild")).build));
      writeSchemas();
    }),
  // After the server, whose build empties dist.
  client: () =>
    unlessCurrent("dist/client", ["lib", "package.json", "scripts/support/client.js"], async () => {
      await (await import("./client.js")).buildClient("dist/client");
    }),
  web: () =>
    unlessCurrent("out", ["app", "components", "lib/board", "lib/contract", "next.config.ts"], () => {
      runOrExit("next", ["build"], { stdio: ["ignore", 2, 2] });
    }),
};

export async function buildAll() {
  for (const build of Object.values(builds)) await build();
}

function writeSchemas() {
  mkdirSync(join(root, "dist", "schemas"));
  for (const name of ["plan", "config", "project"]) {
    const schema = execFileSync(process.execPath, [join(root, "dist", "muster.js"), "schema", name]);
    writeFileSync(join(root, "dist", "schemas", `${name}.json`), schema);
  }
}

async function unlessCurrent(output, sources, build) {
  const stamp = join(root, output, ".sources");
  const hash = hashOf([...sources, "package-lock.json"]);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  await build();
  writeFileSync(stamp, hash);
}

function hashOf(sources) {
  const hash = createHash("sha256");
  for (const file of sources.flatMap(filesIn)) hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  return hash.digest("hex");
}

function filesIn(path) {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}
