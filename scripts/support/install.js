import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, runOrExit, succeeds } from "./commands.js";

/** Installs the locked packages, unless they are there already: compiling SQLite's binding can take minutes. */
export function installPackages() {
  if (!isInstalled()) installLocked();
  // The binding is missing if install scripts are off, and wrong if Node has been changed since.
  if (!bindingLoads(root)) runOrExit("npm", ["rebuild", "better-sqlite3", "--ignore-scripts=false"]);
}

/** For a global install, npm prepares its clone without them. The build needs no binding, so none is compiled. */
export function installBuildTools() {
  if (existsSync(join(root, "node_modules", "esbuild"))) return;
  installLocked("--global=false", "--location=project", "--prefix", root, "--ignore-scripts");
}

export function bindingLoads(cwd) {
  return succeeds(process.execPath, ["-e", "new (require('better-sqlite3'))(':memory:')"], { cwd, stdio: "ignore" });
}

function installLocked(...options) {
  console.error("Installing packages. The first time, this can take a few minutes.");
  const verb = existsSync(join(root, "node_modules")) ? ["install", "--no-save"] : ["ci"];
  runOrExit("npm", [...verb, "--include=dev", "--no-audit", "--no-fund", ...options]);
}

function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  const locked = Object.entries(packagesIn("package-lock.json"));
  return locked.every(([path, { version, optional }]) => !path || optional || installed[path]?.version === version);
}

function packagesIn(file) {
  const path = join(root, file);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}
