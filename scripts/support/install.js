import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, runOrExit, succeeds } from "./commands.js";

/** Installs the locked packages, unless they are there already: compiling SQLite's binding can take minutes. */
export function installPackages() {
  if (!isInstalled()) {
    console.error("Installing packages. The first time, this can take a few minutes.");
    const verb = existsSync(join(root, "node_modules")) ? ["install", "--no-save"] : ["ci"];
    runOrExit("npm", [...verb, "--include=dev", "--no-audit", "--no-fund"]);
  }
  // The binding is missing if install scripts are off, and wrong if Node has been changed since.
  const probe = ["-e", "new (require('better-sqlite3'))(':memory:')"];
  if (!succeeds(process.execPath, probe, { stdio: "ignore" })) {
    runOrExit("npm", ["rebuild", "better-sqlite3", "--ignore-scripts=false"]);
  }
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
