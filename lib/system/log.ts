import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { dirname } from "node:path";
import type { Logger } from "pino";

export type Log = Pick<Logger, "debug" | "info" | "warn" | "error" | "isLevelEnabled">;

const ignore = () => {};
export const NO_LOG: Log = { debug: ignore, info: ignore, warn: ignore, error: ignore, isLevelEnabled: () => false };

export const LOG_BYTES = 10 * 1024 * 1024;
export const OLD_LOGS = 4;

/** A line that cannot be written is dropped: a full disk must not stop what was being logged. */
export function appendToLog(file: string, line: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    rotateIfFull(file);
    appendFileSync(file, line, { mode: 0o600 });
  } catch {}
}

/** A full log is renamed to `.1`, and the oldest log is overwritten. */
export function rotateIfFull(file: string): void {
  const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (sizeOf(file) < LOG_BYTES) return;
  for (let age = OLD_LOGS; age > 0; age--) {
    const younger = age === 1 ? file : `${file}.${age - 1}`;
    if (sizeOf(younger) > 0) renameSync(younger, `${file}.${age}`);
  }
}
