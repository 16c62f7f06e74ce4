import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect } from "vitest";
import { listFamilies } from "../../lib/system/processes/process-table";
import { tempDir } from "../support/temp";

/** Checks the database that a server left, and reads it. It is a copy, so that recovery is left to the next server. */
export function inspect({ database }, read = () => {}, dir = tempDir()) {
  const copy = join(dir, "copy.db");
  for (const suffix of ["", "-wal"]) if (existsSync(database + suffix)) copyFileSync(database + suffix, copy + suffix);
  const sqlite = new Sqlite(copy);
  try {
    expect(sqlite.pragma("integrity_check", { simple: true })).toBe("ok");
    expect(sqlite.pragma("foreign_key_check")).toEqual([]);
    return read((query) => sqlite.prepare(query).pluck().all());
  } finally {
    sqlite.close();
  }
}

/** The most memory that the process has ever held. Only Linux tells. */
export function peakMegabytes(pid) {
  return Number(/^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
}

export const onLinux = process.platform === "linux";

export const outcomesOf = ({ runs }) => runs.map(({ outcome }) => outcome);

/** A server's other children are its own git commands, which come and go. It has no helper until it first needs one. */
export async function helperOf(server) {
  return (await listFamilies()).find(
    ({ pid, parent }) => parent === server && /muster-helper|helper\.js/.test(commandOf(pid)),
  );
}

function commandOf(pid) {
  const [program, ...args] =
    process.platform === "linux" ? ["cat", `/proc/${pid}/cmdline`] : ["ps", "-o", "command=", "-p", String(pid)];
  return spawnSync(program, args, { encoding: "utf8" }).stdout;
}
