import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runOrExit, succeeds } from "./commands.js";

/** A directory of this user's that outlasts the checkout, for what is too large to be among the project's packages. */
export function cacheFor(name) {
  const cache = join(tmpdir(), name);
  mkdirSync(cache, { recursive: true, mode: 0o700 });
  if (statSync(cache).uid !== process.getuid()) throw new Error(`${cache} is another user's. Set TMPDIR to your own.`);
  return cache;
}

/** Returns the directory whose node_modules has them. */
export function installOutside(name, packages) {
  const cache = cacheFor(name);
  const stamp = join(cache, "installed");
  if (readFileSync(stamp, { encoding: "utf8", flag: "a+" }) === packages.join(" ")) return cache;
  console.log(`Installing ${packages.join(", ")} in ${cache}.`);
  const options = ["--prefix", cache, "--save-exact", "--no-audit", "--no-fund", "--loglevel=error"];
  runOrExit("npm", ["install", ...options, ...packages], { cwd: cache });
  writeFileSync(stamp, packages.join(" "));
  return cache;
}

export function isInstalled(program) {
  return succeeds(program, ["--version"], { stdio: "ignore" });
}

/** Installs a package of conda-forge's under the prefix, unless it is there. Returns the path of its program. */
export function installFromConda(prefix, spec, name) {
  const program = join(prefix, "bin", name);
  const installer = !existsSync(program) && ["micromamba", "mamba", "conda"].find(isInstalled);
  if (installer)
    succeeds(installer, ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", spec]);
  if (existsSync(program)) return program;
  console.error(`This needs the program \`${name}\`. Install micromamba, which can fetch it from conda-forge.`);
  process.exit(1);
}
