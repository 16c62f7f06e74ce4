import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./commands.js";
import { freePort } from "./free-port.js";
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

/** A real Temporal server on loopback. With a `database` file, it remembers across a restart. */
export async function startTemporal({ home, database, namespace, port }) {
  port ??= await freePort();
  const options = [
    ...["--headless", "--ip", "127.0.0.1", "--port", String(port), "--log-level", "never"],
    ...(database ? ["--db-filename", database] : []),
    ...(namespace ? ["--namespace", namespace] : []),
  ];
  const env = { PATH: process.env.PATH, HOME: home };
  const child = spawn(process.env.TEMPORAL_PROGRAM, ["server", "start-dev", ...options], { env });
  const ended = once(child, "close");
  let said = "";
  await new Promise((resolve, reject) => {
    // It prints its address once it takes requests.
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        said += text;
        if (said.includes(`:${port}\n`)) resolve();
      });
    }
    ended.then(() => reject(new Error(`Temporal did not start: ${said}`)), reject);
  });
  return {
    port,
    address: `127.0.0.1:${port}`,
    async kill() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}
