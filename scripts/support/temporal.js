import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./commands.js";
import { cacheFor, installFromConda, installOutside, isInstalled } from "./outside.js";

/** Finds or installs Temporal's program and its SDK, and names them in the environment. */
export function provideTemporal() {
  const { peerDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const packages = Object.entries(peerDependencies).map(([name, range]) => `${name}@${range}`);
  process.env.TEMPORAL_PROGRAM = findProgram();
  process.env.TEMPORAL_SDK = installOutside("muster-temporal-sdk", packages);
}

function findProgram() {
  if (isInstalled("temporal")) return "temporal";
  return installFromConda(join(cacheFor("muster-temporal-cli"), "env"), "temporalio-cli", "temporal");
}
