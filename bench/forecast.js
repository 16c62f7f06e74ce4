// Measures the forecast on task graphs: JSON files of {tasks: [{id, seconds, after}]}.
// node bench/forecast.js FILE...          how near the forecast is to its lower bound, and what advice recovers
// node bench/forecast.js --run FILE...    how near a real run of a minute comes to its forecast
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { builds } from "../scripts/support/builds.js";
import { root } from "../scripts/support/commands.js";

const WORKERS = [4, 8, 16];
const RUN = { seconds: 60, workers: 8 };

const { values, positionals: files } = parseArgs({ options: { run: { type: "boolean" } }, allowPositionals: true });
const graphs = files.map((file) => ({ name: basename(file, ".json"), ...JSON.parse(readFileSync(file, "utf8")) }));
const home = mkdtempSync(join(tmpdir(), "muster-bench-"));
const planFile = join(home, "plan.json");
writeFileSync(join(home, "config.yaml"), `limits: { workers: ${Math.max(...WORKERS)} }`);
await builds.server();

if (values.run) console.table(graphs.map(runForAMinute));
else {
  const rows = graphs.flatMap((graph) => WORKERS.map((workers) => forecast(graph, workers)));
  const mean = Math.exp(rows.reduce((total, { ratio }) => total + Math.log(ratio), 0) / rows.length);
  console.table(rows);
  console.log(`Geometric mean of forecast / lower bound: ${mean.toFixed(3)}`);
  console.table(graphs.map(adviseOnLevels));
}
// The background host leaves a second after its last client.
setTimeout(() => rmSync(home, { recursive: true }), 2000);

function forecast({ name, tasks }, workers) {
  const { seconds, lowerBoundSeconds: bound } = muster("plan", { workers, cards: cardsOf(tasks) });
  return { name, workers, seconds: round(seconds), bound: round(bound), ratio: round(seconds / bound, 3) };
}

function adviseOnLevels({ name, tasks }) {
  const { workers } = RUN;
  const before = muster("plan", { workers, phases: levelsOf(tasks).map((level) => ({ cards: cardsOf(level) })) });
  const number = before.advice.findIndex(({ kind }) => kind === "barrier") + 1;
  const after = number > 0 ? muster("plan", undefined, "--apply", String(number)) : before;
  const unphased = muster("plan", { workers, cards: cardsOf(tasks) });
  return { name, inLevels: round(before.seconds), advised: round(after.seconds), unphased: round(unphased.seconds) };
}

function runForAMinute({ name, tasks }) {
  const { workers } = RUN;
  const scale = RUN.seconds / muster("plan", { workers, cards: cardsOf(tasks) }).seconds;
  const { seconds } = muster("plan", { workers, cards: cardsOf(tasks, scale) });
  const { startedAt, settledAt } = muster("run");
  const took = (settledAt - startedAt) / 1000;
  return { name, forecast: round(seconds), took: round(took), ratio: round(took / seconds, 3) };
}

function cardsOf(tasks, scale = 1) {
  return tasks.map(({ id, seconds, after }) => {
    const estimate = round(seconds * scale, 3);
    return { key: id, run: `sleep ${estimate}`, estimate, after };
  });
}

function levelsOf(tasks) {
  const placed = new Set();
  const levels = [];
  while (placed.size < tasks.length) {
    levels.push(tasks.filter(({ id, after }) => !placed.has(id) && after.every((earlier) => placed.has(earlier))));
    for (const { id } of levels.at(-1)) placed.add(id);
  }
  return levels;
}

/** With no plan, it uses the file as the last command left it. */
function muster(command, plan, ...args) {
  if (plan) writeFileSync(planFile, JSON.stringify(plan));
  const argv = [join(root, "bin/muster.js"), command, planFile, "--json", ...args];
  const env = { PATH: process.env.PATH, HOME: home, MUSTER_HOME: home };
  const stdio = ["ignore", "pipe", "ignore"];
  return JSON.parse(execFileSync(process.execPath, argv, { cwd: home, env, stdio, maxBuffer: 2 ** 28 }));
}

function round(value, digits = 1) {
  return Number(value.toFixed(digits));
}
