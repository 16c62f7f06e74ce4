import { execFile, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { FlowProducer, Worker } from "bullmq";
import { freePort } from "../../scripts/support/free-port.js";
import { newDir, timed, WORKERS } from "./measure.js";

/** BullMQ, on a Redis of its own that flushes every write to disk before it answers. */
export async function startBullMq() {
  const connection = { host: "127.0.0.1", port: await freePort() };
  const settings = { bind: connection.host, port: connection.port, appendonly: "yes", appendfsync: "always", save: "" };
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const redis = spawn("redis-server", flags, { cwd: newDir(), stdio: ["ignore", "pipe", "inherit"] });
  await new Promise((resolve, reject) => {
    redis.on("error", () => reject(new Error("The benchmark needs `redis-server`. Install your system's package.")));
    redis.stdout.on("data", (text) => String(text).includes("Ready to accept") && resolve());
  });
  const flows = new FlowProducer({ connection });
  const worker = new Worker("bench", async () => {}, { connection, concurrency: WORKERS });
  await Promise.all([flows.waitUntilReady(), worker.waitUntilReady()]);
  return {
    run: (graph) => timed(() => Promise.all([completionOf(graph.at(-1).key, worker), flows.add(flowOf(graph))])),
    async close() {
      await Promise.all([flows.close(), worker.close()]);
      redis.kill();
    },
  };
}

/** A flow is a tree, whose root runs last. */
function flowOf(graph) {
  const jobs = new Map();
  for (const { key, after } of graph) {
    jobs.set(key, { name: key, queueName: "bench", children: after.map((earlier) => jobs.get(earlier)) });
  }
  return jobs.get(graph.at(-1).key);
}

function completionOf(name, worker) {
  return new Promise((resolve) => {
    const hear = (job) => job.name === name && resolve(void worker.off("completed", hear));
    worker.on("completed", hear);
  });
}

export function runMake(graph) {
  const cwd = newDir();
  const rules = graph.map(({ key, after }) => `.PHONY: ${key}\n${key}: ${after.join(" ")}\n\t@true\n`);
  writeFileSync(join(cwd, "Makefile"), rules.join(""));
  return timed(() => promisify(execFile)("make", [`-j${WORKERS}`, graph.at(-1).key], { cwd }));
}

/** A new Node process that does nothing but start shells, one after another. It times itself, so its start-up is left out. */
export async function spawnInTurn(count) {
  const script = `(async () => {
    const began = performance.now();
    for (let done = 0; done < ${count}; done++) await events.once(child_process.spawn("/bin/sh", ["-c", "true"]), "close");
    console.log(performance.now() - began);
  })()`;
  return Number((await promisify(execFile)(process.execPath, ["-e", script], { env: {} })).stdout);
}
