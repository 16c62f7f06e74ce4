// Measures what another machine adds to a card: the same graphs of `true`, here and through a queue.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { homeAt } from "../lib/system/home";
import { installation } from "../lib/system/installation";
import { startTemporal } from "../scripts/support/temporal.js";
import { chain, fanOut } from "./speed/graphs.js";
import { medians, megabytes, newDir, timed, WORKERS } from "./speed/measure.js";
import { serve } from "./speed/served.js";

const [HOPS, BRANCHES, HELD] = [50, 300, 200];
/** The unit of the times in /proc. */
const TICK_MS = 10;

const temporal = await startTemporal({ home: newDir(), database: join(newDir(), "temporal.db") });
const held = "touch held; exec sleep 600";
const board = await serve({
  limits: { workers: HELD },
  temporal: { address: temporal.address },
  profiles: {
    here: { command: "true", workers: WORKERS },
    far: { command: "true", workers: WORKERS, queue: "bench" },
    held: { command: held, queue: "bench" },
  },
});
symlinkSync(process.env.TEMPORAL_SDK, homeAt(board.home).sdk);
const workers = ["one", "two"].map(startWorker);
await until(async () => (await board.api.getStatus({})).machines.length === workers.length);

const race = (rounds, graph) => medians(rounds, ...["here", "far"].map((profile) => () => run(graph, profile)));
const [hop, farHop] = (await race(5, chain(HOPS))).map((ms) => (ms / HOPS).toFixed(1));
console.log(`A hop of a chain: ${farHop} ms through the queue, ${hop} ms here`);
const [rate, farRate] = (await race(3, fanOut(BRANCHES))).map((ms) => Math.round((BRANCHES * 1000) / ms));
console.log(`A fan-out: ${farRate} a second through the queue, ${rate} here`);
const before = cpuMs(board.pid);
await run(fanOut(BRANCHES), "far");
console.log(`The board's CPU time for each card of a queue: ${((cpuMs(board.pid) - before) / BRANCHES).toFixed(1)} ms`);
console.log(`From a cancel until its process is gone: ${Math.round((await medians(9, timeCancel))[0])} ms`);
await holdMany();

await Promise.all(workers.map((worker) => worker.kill() && once(worker, "exit")));
await Promise.all([board.close(), temporal.kill()]);

function startWorker(name) {
  const home = homeAt(newDir());
  symlinkSync(process.env.TEMPORAL_SDK, home.sdk);
  const env = {
    PATH: process.env.PATH,
    HOME: home.root,
    MUSTER_HOME: home.root,
    MUSTER_URL: board.url,
    MUSTER_TOKEN: board.token,
  };
  const args = ["worker", "--temporal", temporal.address, "--queue", "bench", "--name", name, "--workers", HELD / 2];
  return spawn(process.execPath, [installation.bin, ...args], { env, stdio: "ignore" });
}

function run(graph, profile) {
  return timed(async () =>
    assert.equal((await board.submit(graph, { profile, prompt: "Go." }, { wait: 280 })).status, "done"),
  );
}

async function timeCancel() {
  const cwd = newDir();
  const {
    cards: [{ id }],
  } = await board.submit(chain(1), { profile: "held", prompt: "Go." }, { cwd });
  await until(() => existsSync(join(cwd, "held")));
  return timed(() => board.api.cancelCard({ id }).then(() => board.api.getCard({ id, wait: 60 })));
}

async function holdMany() {
  const plan = { profile: "held", workspace: "scratch", cards: Array(HELD).fill({ prompt: "Go." }) };
  const { id } = await board.api.createSwarm({ plan });
  await until(async () => (await board.api.getSwarm({ id })).cards.every(({ machine }) => machine));
  await sleep(5000);
  const start = cpuMs(board.pid);
  const ms = await timed(() => sleep(20_000));
  const memory = [board, workers[0]].map(({ pid }) => Math.round(megabytes(pid, "VmRSS")));
  console.log(
    `${HELD} silent runs: ${((100 * (cpuMs(board.pid) - start)) / ms).toFixed(1)}% of a core and ${memory[0]} MB on the board; ${memory[1]} MB in a worker`,
  );
  await board.api.cancelSwarm({ id });
  await board.api.getSwarm({ id, wait: 60 });
}

function cpuMs(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /s, "").split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * TICK_MS;
}

async function until(condition) {
  while (!(await condition())) await sleep(100);
}
