import { execFile } from "node:child_process";
import { statfsSync } from "node:fs";
import { memoryGauge, type Reading } from "./free-memory";

/** Readings of this machine's free memory and disk. A reading that is not available is undefined, and holds nothing back. */
export interface Gauges {
  memory(): Reading | undefined;
  /** Of the disk that holds this directory. */
  disk(dir: string): Reading | undefined;
  /** The bytes that a directory takes on its disk. */
  sizeOf(dir: string): Promise<number | undefined>;
}

const MEASURE_MS = 60_000;

export function systemGauges(): Gauges {
  return { memory: memoryGauge(), disk, sizeOf };
}

function disk(dir: string): Reading | undefined {
  try {
    const { blocks, bavail, bsize } = statfsSync(dir);
    return blocks > 0 ? { total: blocks * bsize, available: bavail * bsize } : undefined;
  } catch {
    return undefined;
  }
}

/** `du` fails if a file goes while it counts, but gives its total all the same. */
function sizeOf(dir: string): Promise<number | undefined> {
  return new Promise((resolve) => {
    execFile("du", ["-sk", dir], { timeout: MEASURE_MS }, (_, stdout) =>
      resolve(1024 * Number.parseInt(stdout, 10) || undefined),
    );
  });
}
