// Measures what another machine adds to a card: the same graphs of `true`, here and through a queue.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CAPACITY, cpuMs, race, startFleet, until } from "./speed/fleet.js";
import { chain } from "./speed/graphs.js";
import { medians, megabytes, newDir, timed } from "./speed/measure.js";

const fleet = await startFleet({ held: { command: "touch held; exec sleep 600", queue: "bench" } });
const { board, workers } = fleet;
const { hop, farHop, rate, farRate, costs } = await race(fleet);
console.log(`A hop of a chain: ${farHop.toFixed(1)} ms through the queue, ${hop.toFixed(1)} ms here`);
console.log(`A fan-out: ${farRate} a second through the queue, ${rate} here`);
console.log(`Processor time for each of those cards: ${costs}`);
console.log(`From a cancel until its process is gone: ${Math.round((await medians(9, timeCancel))[0])} ms`);
await holdMany();
await fleet.close();

async function timeCancel() {
  const cwd = newDir();
  const {
    cards: [{ id }],
  } = await board.submit(chain(1), { profile: "held", prompt: "Go." }, { cwd });
  await until(() => existsSync(join(cwd, "held")));
  return timed(() => board.api.cancelCard({ id }).then(() => board.api.getCard({ id, wait: 60 })));
}

async function holdMany() {
  const plan = { profile: "held", workspace: "scratch", cards: Array(CAPACITY).fill({ prompt: "Go." }) };
  const { id } = await board.api.createSwarm({ plan });
  await until(async () => (await board.api.getSwarm({ id })).cards.every(({ machine }) => machine));
  await sleep(5000);
  const start = cpuMs(board.pid);
  const ms = await timed(() => sleep(20_000));
  const memory = [board, workers[0]].map(({ pid }) => Math.round(megabytes(pid, "VmRSS")));
  console.log(
    `${CAPACITY} silent runs: ${((100 * (cpuMs(board.pid) - start)) / ms).toFixed(1)}% of a core and ${memory[0]} MB on the board; ${memory[1]} MB in a worker`,
  );
  await board.api.cancelSwarm({ id });
  await board.api.getSwarm({ id, wait: 60 });
}
