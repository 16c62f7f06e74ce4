// Measures Muster beside its peers, with durability on, and says of each target whether it holds.
import { availableParallelism, cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { listFamilies } from "../../lib/system/processes/process-table";
import { edit } from "./edit.js";
import { raceQueue } from "./fleet.js";
import { timeSqlAlone } from "./floor.js";
import { chain, fanOut, tangle } from "./graphs.js";
import { openBoard } from "./in-process.js";
import { costOfItems } from "./items.js";
import { medians, megabytes, timed } from "./measure.js";
import { mergeCards } from "./merge-queue.js";
import { timeOverview } from "./overview.js";
import { PAUSES } from "./pauses.js";
import { runMake, spawnInTurn, startBullMq } from "./peers.js";
import { costOfSandbox } from "./sandbox.js";
import { serve } from "./served.js";
import { streamToReaders } from "./streaming.js";
import { submit } from "./submit.js";
import { note, report, seconds, times } from "./verdict.js";
import { wide } from "./wide.js";

const [HOPS, BRANCHES] = [200, 2000];
const FINISHES = 500;
/** Long enough for V8 to hand back what start-up used. */
const IDLE_MS = 30_000;

const PARTS = {
  async empty() {
    const [board, bullMq] = [await openBoard(), await startBullMq()];
    const race = (rounds, graph) => medians(rounds, ...[board, bullMq].map((each) => () => each.run(graph)));
    const raceChain = async () => (await race(21, chain(HOPS))).map((ms) => ms / HOPS);
    const compare = (ours, theirs) => `${ours.toFixed(3)} ms; BullMQ ${theirs.toFixed(3)} ms`;
    note("A hop in a new process", compare(...(await raceChain())));
    const [rate, theirRate] = (await race(9, fanOut(BRANCHES))).map((ms) => Math.round((BRANCHES * 1000) / ms));
    report("A fan-out", `${rate} a second; BullMQ ${theirRate}: ${times(rate, theirRate)}`, rate > theirRate);
    const [hop, theirHop] = await raceChain();
    report("A hop of a chain", compare(hop, theirHop), hop < theirHop);
    await Promise.all([board.close(), bullMq.close()]);
    const [leastHop, leastFanOut] = [await timeSqlAlone(chain(HOPS)), await timeSqlAlone(fanOut(BRANCHES))];
    note(
      "Their SQL alone",
      `${(leastHop / HOPS).toFixed(2)} ms; ${Math.round((BRANCHES * 1000) / leastFanOut)} a second`,
    );
  },

  async items() {
    for (const count of [1000, 10_000]) {
      const { items, plain } = await costOfItems(count);
      const compare = (field) =>
        `${seconds(items[field])}; plain cards ${seconds(plain[field])}: ${times(items[field], plain[field])}`;
      const holds = items.wall <= 2 * plain.wall && items.processor <= 2 * plain.processor;
      report(
        `${count.toLocaleString("en")} items`,
        `${compare("wall")}. Processor time ${compare("processor")}`,
        holds,
      );
    }
  },

  async commands() {
    const server = await serve();
    async function race(graph) {
      const [ours, theirs] = await medians(5, ...[server.run, runMake].map((run) => () => run(graph)));
      return [`${seconds(ours)}; make ${seconds(theirs)}: ${times(ours, theirs)}`, ours <= 5 * theirs];
    }
    note("A chain on a new server", (await race(chain(HOPS)))[0]);
    report("A fan-out of commands", ...(await race(fanOut(BRANCHES))));
    report("A chain of commands", ...(await race(chain(HOPS))));
    await server.close();
    const [spawns] = await medians(5, () => spawnInTurn(HOPS));
    note("Node's starting that chain", seconds(spawns));
  },

  async fleet() {
    const figures = await raceQueue();
    if (!figures) return console.log("Cards on another machine were not measured: they need Temporal and its SDK.");
    const { hop, farHop, rate, farRate, costs } = figures;
    const hops = `A hop ${farHop.toFixed(1)} ms; here ${hop.toFixed(1)} ms`;
    report("Cards on another machine", `${farRate} a second; here ${rate}. ${hops}. Each ${costs}`, farRate >= 50);
  },

  async sandbox() {
    const [usual, listed] = await costOfSandbox(true, { network: [] });
    report("A launch in the sandbox", `${Math.round(usual)} ms of processor time`, usual < 60);
    report("The same, with listed hosts", `${Math.round(listed)} ms`, listed < 60);
  },

  submit,
  wide,
  edit,
  ...PAUSES,

  async finish() {
    const [small, large] = await medians(3, ...[1000, 100_000].map((cards) => () => costOfFinish(cards)));
    const figures = `${large.toFixed(2)} ms; among 1,000, ${small.toFixed(2)} ms: ${times(large, small)}`;
    report("A finish among 100,000 cards", figures, large <= 2 * small);
  },

  async merges() {
    const describe = ({ ms, checks }) => `${seconds(ms)}, ${checks.toFixed(2)} checks a card`;
    const together = await mergeCards({ workers: 8 });
    report("Merging 50 cards", describe(together), together.checks <= 1.5);
    const clashing = await mergeCards({ workers: 8, clash: true });
    report("The same, with two that clash", describe(clashing), clashing.checks <= 1.5);
    const alone = await mergeCards({ workers: 1 });
    const figures = `${describe(alone)}: ${times(alone.ms, together.ms)}`;
    report("The same, one at a time", figures, alone.ms >= 2 * together.ms);
  },

  async streaming() {
    const { p99, worst, behind, megabytes } = await streamToReaders();
    const figures = `p99 ${Math.round(p99)} ms, worst ${seconds(worst)}, ${Math.round(megabytes)} MB`;
    report(
      "200 streams and 100 readers",
      `${figures}; a transcript ${seconds(behind)} behind`,
      p99 < 100 && megabytes < 600,
    );
  },

  async overview() {
    const { overview, cost } = await timeOverview();
    report(
      "An overview of 1,000 swarms",
      `${Math.round(overview)} ms; their cost, ${Math.round(cost)} ms`,
      overview < 200,
    );
  },

  async idle() {
    const [startUp] = await medians(5, timeStartUp);
    report("Start-up", seconds(startUp), startUp <= 1200);
    const server = await serve();
    await server.run(chain(1));
    const [call] = await medians(9, () => timed(() => server.command("list")));
    report("A CLI call", `${Math.round(call)} ms`, call <= 300);
    await sleep(IDLE_MS);
    const helper = (await listFamilies()).find(({ parent }) => parent === server.pid);
    const [own, helpers] = [server, helper].map(({ pid }) => Math.round(megabytes(pid, "VmRSS")));
    report("Idle memory", `${own} MB; the helper ${helpers} MB`, own <= 110);
    await server.close();
  },
};

const names = Object.keys(PARTS);
const chosen = process.argv.length > 2 ? process.argv.slice(2).flatMap(partsNamed) : names;
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}\n`);
for (const name of chosen) await PARTS[name]();

/** `pauses` stands for all of its cases, such as `pauses:report`. */
function partsNamed(given) {
  const parts = names.filter((name) => name === given || name.startsWith(`${given}:`));
  if (parts.length === 0) throw new Error(`The parts are ${names.join(", ")}.`);
  return parts;
}

/** One worker goes through the first cards of one swarm. Each finish is a commit, and starts the next card. */
async function costOfFinish(cards) {
  const [gate, measured] = [withResolvers(), withResolvers()];
  let started = 0;
  const board = await openBoard({ workers: 1, work: () => (++started > FINISHES ? measured.resolve() : gate.promise) });
  await board.submit(tangle(cards));
  const ms = await timed(() => Promise.all([gate.resolve(), measured.promise]));
  await board.close();
  return ms / FINISHES;
}

async function timeStartUp() {
  const start = performance.now();
  const server = await serve();
  await server.api.getHealth({});
  const ms = performance.now() - start;
  await server.close();
  return ms;
}

function withResolvers() {
  const pending = {};
  pending.promise = new Promise((resolve) => Object.assign(pending, { resolve }));
  return pending;
}
