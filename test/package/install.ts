import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, runOrExit } from "../../scripts/support/commands.js";
import { bindingLoads } from "../../scripts/support/install.js";

const SQLITE = "node_modules/better-sqlite3";

/** Packs the checkout, and installs the tarball in a new project outside it. */
export function setup({ provide }) {
  const project = realpathSync(mkdtempSync(join(tmpdir(), "muster-package-")));
  runOrExit("npm", ["pack", "--pack-destination", project, "--loglevel=error"]);
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true }));
  install(project, `./${tarball}`);
  if (!bindingLoads(project)) lendBinding(project);
  provide("project", project);
  return () => rmSync(project, { recursive: true, force: true });
}

function install(project, spec) {
  const options = ["--prefix", project, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  runOrExit("npm", ["install", ...options, spec], { cwd: project });
}

/** Compiling takes minutes. All that it left is copied, so that the size is that of a real install. */
function lendBinding(project) {
  const versionIn = (dir) => JSON.parse(readFileSync(join(dir, SQLITE, "package.json"), "utf8")).version;
  if (versionIn(project) !== versionIn(root)) install(project, `better-sqlite3@${versionIn(root)}`);
  cpSync(join(root, SQLITE, "build"), join(project, SQLITE, "build"), { recursive: true });
}
