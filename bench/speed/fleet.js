import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { homeAt } from "../../lib/system/home";
import { installation } from "../../lib/system/installation";
import { startTemporal } from "../../scripts/support/temporal-server.js";
import { chain, fanOut } from "./graphs.js";
import { medians, newDir, timed, WORKERS } from "./measure.js";
import { serve } from "./served.js";

export const CAPACITY = 200;
const [HOPS, BRANCHES] = [50, 300];
/** The unit of the times in /proc. */
const TICK_MS = 10;

/** Gives nothing if Temporal or its SDK is missing and cannot be installed. The installer has then said why. */
export async function raceQueue() {
  const installer = pathToFileURL(join(installation.root, "scripts", "support", "temporal.js")).href;
  // It ends its process when it fails, so it is tried in another first.
  const trial = `import(${JSON.stringify(installer)}).then(({ provideTemporal }) => provideTemporal())`;
  if (spawnSync(process.execPath, ["--eval", trial], { stdio: "inherit" }).status !== 0) return undefined;
  (await import(installer)).provideTemporal();
  const fleet = await startFleet();
  return race(fleet).finally(fleet.close);
}

/** A board, two workers of the queue "bench", and Temporal's development server with its database on disk. */
export async function startFleet(profiles) {
  const temporal = await startTemporal({ home: newDir(), database: join(newDir(), "temporal.db") });
  const board = await serve({
    limits: { workers: CAPACITY },
    temporal: { address: temporal.address },
    profiles: {
      here: { command: "true", workers: WORKERS },
      far: { command: "true", workers: WORKERS, queue: "bench" },
      ...profiles,
    },
  });
  symlinkSync(process.env.TEMPORAL_SDK, homeAt(board.home).sdk);
  const workers = ["one", "two"].map((name) => startWorker(name, board, temporal));
  await until(async () => {
    assert(
      workers.every(({ exitCode }) => exitCode === null),
      "A worker ended before it served the queue.",
    );
    return (await board.api.getStatus({})).machines.length === workers.length;
  });
  async function close() {
    await Promise.all(workers.map((worker) => worker.kill() && once(worker, "exit")));
    await Promise.all([board.close(), temporal.kill()]);
  }
  return { board, workers, temporal, close };
}

/** The same graphs of `true`, here and through the queue. `costs` has the processor time of one card of a queue's fan-out. */
export async function race({ board, workers, temporal }) {
  const run = (graph, profile) =>
    timed(async () => {
      assert.equal((await board.submit(graph, { profile, prompt: "Go." }, { wait: 280 })).status, "done");
    });
  const both = (rounds, graph) => medians(rounds, ...["here", "far"].map((profile) => () => run(graph, profile)));
  const [hop, farHop] = (await both(5, chain(HOPS))).map((ms) => ms / HOPS);
  const [rate, farRate] = (await both(3, fanOut(BRANCHES))).map((ms) => Math.round((BRANCHES * 1000) / ms));
  const spent = () => [[board], workers, [temporal]].map((group) => group.reduce((ms, { pid }) => ms + cpuMs(pid), 0));
  const before = spent();
  await run(fanOut(BRANCHES), "far");
  const [onBoard, onWorkers, inTemporal] = spent().map((ms, at) => ((ms - before[at]) / BRANCHES).toFixed(1));
  const costs = `${onBoard} ms on the board, ${onWorkers} ms in a worker and ${inTemporal} ms in Temporal`;
  return { hop, farHop, rate, farRate, costs };
}

export function cpuMs(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /s, "").split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * TICK_MS;
}

export async function until(condition) {
  while (!(await condition())) await sleep(100);
}

function startWorker(name, board, { address }) {
  const home = homeAt(newDir());
  symlinkSync(process.env.TEMPORAL_SDK, home.sdk);
  const env = {
    PATH: process.env.PATH,
    HOME: home.root,
    MUSTER_HOME: home.root,
    MUSTER_URL: board.url,
    MUSTER_TOKEN: board.token,
  };
  const args = ["worker", "--temporal", address, "--queue", "bench", "--name", name, "--workers", CAPACITY / 2];
  return spawn(process.execPath, [installation.bin, ...args], { env, stdio: "ignore" });
}
