import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { listFamilies } from "../../lib/system/processes/process-table";
import { chain } from "./graphs.js";
import { megabytes, newDir, timed } from "./measure.js";
import { serve } from "./served.js";
import { report, seconds, times } from "./verdict.js";

const [NARROW, WIDE] = [40, 400];
const OUTPUT_BYTES = 4096;
const HEAVY = { first: 200, second: 40, bytes: 300 * 1024, heapMegabytes: 512 };
const TICK_MS = 10;
const ROUNDS = 5;

/** Random text, so that storing it costs what storing real output does. */
const print = (bytes) => `head -c ${(bytes * 3) / 4} /dev/urandom | base64 -w0`;
const handOff = (bytes) => `{ printf '{"summary":"'; ${print(bytes)}; printf '"}'; } > "$MUSTER_HANDOFF"`;
const requireInputs = (count, bytes) => `"${process.execPath}" -e '
  const { inputs } = JSON.parse(fs.readFileSync(process.env.MUSTER_BRIEFING, "utf8"));
  const whole = new Set(inputs.map(({ summary }) => summary).filter(({ length }) => length === ${bytes}));
  assert.equal(whole.size, ${count})'`;

/** Every card of a second phase is handed the output of every card of the first. */
export async function wide() {
  const output = print(OUTPUT_BYTES);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push([await costOfPhases(NARROW, output), await costOfPhases(WIDE, output)]);
  const [small, large] = [0, 1].map((width) => medianByTime(rounds.map((costs) => costs[width])));
  reportDisk(`${WIDE} cards feeding ${WIDE}`, small, large);
  const figures = `${seconds(large.ms)}; with ${NARROW}, ${seconds(small.ms)}: ${times(large.ms, small.ms)}`;
  report("Their processor time", figures, large.ms <= 12 * small.ms);
  const reading = (width) => costOfPhases(width, `${requireInputs(width, OUTPUT_BYTES)} && ${output}`);
  reportDisk("The same, reading every input", await reading(NARROW), await reading(WIDE));
  await underSmallHeap();
}

function medianByTime(costs) {
  return costs.toSorted((a, b) => a.ms - b.ms)[Math.floor(costs.length / 2)];
}

function reportDisk(what, small, large) {
  const figures = `${large.disk.toFixed(1)} MB of disk; with ${NARROW}, ${small.disk.toFixed(1)} MB`;
  report(what, `${figures}: ${times(large.disk, small.disk)}`, large.disk <= 12 * small.disk);
}

/** What an empty home and a start-up cost is left out, since it would hide the growth. */
async function costOfPhases(width, second) {
  const { home, close } = await warmServer();
  await close();
  const diskBefore = megabytesOnDisk(home);
  const server = await warmServer(home);
  const before = await processorTimeUnder(server.pid);
  await runPhases(server, phaseOf("a", width, print(OUTPUT_BYTES)), phaseOf("b", width, second));
  const ms = (await processorTimeUnder(server.pid)) - before;
  await server.close();
  return { ms, disk: megabytesOnDisk(home) - diskBefore };
}

async function underSmallHeap() {
  const { first, second, bytes, heapMegabytes } = HEAVY;
  const what = `${first} cards of ${bytes / 1024} KB feeding ${second}`;
  const server = await serve({}, newDir(), [`--max-old-space-size=${heapMegabytes}`]);
  try {
    const ms = await timed(() => runPhases(server, phaseOf("a", first, handOff(bytes)), phaseOf("b", second, "true")));
    const peak = Math.round(megabytes(server.pid, "VmHWM"));
    report(what, `${seconds(ms)} under a heap of ${heapMegabytes} MB; ${peak} MB at most`, true);
  } catch (error) {
    report(what, `failed under a heap of ${heapMegabytes} MB: ${error.message}`, false);
  }
  await server.close();
}

async function warmServer(home) {
  const server = await serve({}, home);
  await server.run(chain(1));
  return server;
}

function phaseOf(name, width, run) {
  return { name, cards: Array.from({ length: width }, (_, index) => ({ key: `${name}${index}`, run })) };
}

async function runPhases({ api }, ...phases) {
  const { status } = await api.createSwarm({
    plan: { workspace: "dir", phases },
    cwd: newDir(),
    wait: 280,
    brief: true,
  });
  assert.equal(status, "done");
}

function megabytesOnDisk(dir) {
  return Number.parseInt(execFileSync("du", ["-sk", dir], { encoding: "utf8" }), 10) / 1024;
}

/** In milliseconds: of the server, of its helper, and of every process that either has waited for. */
async function processorTimeUnder(server) {
  const helpers = (await listFamilies()).filter(({ parent }) => parent === server).map(({ pid }) => pid);
  const ticks = [server, ...helpers].flatMap((pid) =>
    readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ").slice(11, 15),
  );
  return ticks.reduce((total, some) => total + Number(some), 0) * TICK_MS;
}
