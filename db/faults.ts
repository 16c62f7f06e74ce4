import Sqlite from "better-sqlite3";
import { StorageFault } from "../lib/board/storage-fault";

/** Says what a fault of the database or of a disk means, and how to mend it. Other errors pass through. */
export function explainFault<Thrown>(file: string, error: Thrown): Thrown | StorageFault {
  if (error instanceof StorageFault) return error;
  for (let link: unknown = error; link instanceof Error; link = link.cause) {
    const fault = "code" in link && faultOf(file, String(link.code), link);
    if (fault) return fault;
  }
  return error;
}

function faultOf(file: string, code: string, cause: Error): StorageFault | undefined {
  if (/^SQLITE_(NOTADB|CORRUPT)/.test(code)) {
    const afresh = "To start with an empty board instead, move it aside with its -wal file.";
    const fix = `Stop any server, and bring back a backup with \`muster restore FILE\`. ${afresh}`;
    return new StorageFault("damaged", `The database ${file} is damaged. Muster writes no more to it. ${fix}`, cause);
  }
  if (/^SQLITE_BUSY/.test(code)) {
    const fix = "Close that program, or end its transaction.";
    return new StorageFault("locked", `The database ${file} is locked by another program. ${fix}`, cause);
  }
  // Linux gives the same code when it has run out of file watchers.
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)$/.test(code) && !("syscall" in cause && cause.syscall === "watch")) {
    const place = "path" in cause ? ("dest" in cause ? cause.dest : cause.path) : code === "SQLITE_FULL" && file;
    return new StorageFault("full", `The disk${place ? ` that holds ${place}` : ""} is full. Free some space.`, cause);
  }
  if (/^SQLITE_(IOERR|READONLY|CANTOPEN)/.test(code)) {
    const fix = "See whether its disk is full, over a quota, read-only or failing.";
    return new StorageFault("unwritable", `The database ${file} cannot be used (${cause.message}). ${fix}`, cause);
  }
  return undefined;
}

/**
 * The last connection to close copies the log into the file and deletes it, and the log may hold the only sound copy
 * of recent work. A connection that only reads cannot, so one is made to be the last.
 */
export function closeUntouched(sqlite: Sqlite.Database): void {
  let reader: Sqlite.Database | undefined;
  try {
    reader = new Sqlite(sqlite.name, { readonly: true });
    reader.pragma("schema_version");
  } catch {
    // SQLite copies nothing into a file that it cannot recognise.
  }
  sqlite.close();
  reader?.close();
}
