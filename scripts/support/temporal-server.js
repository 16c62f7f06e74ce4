// A benchmark bundles this, so it imports nothing that looks for the project's root from its own path.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { freePort } from "./free-port.js";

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
    pid: child.pid,
    port,
    address: `127.0.0.1:${port}`,
    async kill() {
      child.kill("SIGKILL");
      await ended;
    },
  };
}
