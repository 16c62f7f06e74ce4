import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const WORKERS = 32;

export const scratch = mkdtempSync(join(tmpdir(), "muster-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newDir = () => mkdtempSync(join(scratch, "dir-"));

/** In milliseconds. */
export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** Takes the contenders in turn, so that a change in the machine's mood falls on all alike. Gives their medians. */
export async function medians(rounds, ...contenders) {
  const samples = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) samples[index].push(await contender());
  }
  return samples.map((own) => percentile(own, 0.5));
}

/** `VmRSS` is the resident memory now, and `VmHWM` the most that it has been. */
export function megabytes(pid, field) {
  return Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}
