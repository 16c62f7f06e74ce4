import Sqlite from "better-sqlite3";
import { type Handoff, objectionToHandoff } from "../../../board/handoff";
import { Refusal } from "../../../board/refusal";
import { parseJson } from "../../../config/document/json";
import { type Importer, type Reading, refuseIfOver, type Task } from "../importer";
import { Notices } from "../notices";
import { warnOfUnread } from "../unread";
import { fieldsOf, textOf, wholeOf } from "../values";

type Row = Record<string, unknown>;

const MAGIC = "SQLite format 3\0";
/** Where the header says how the file is journalled, for writers and then for readers: 1 is plainly, 2 is by WAL. */
const JOURNAL = 18;

const COLUMNS = "id title body status assignee priority maxretries maxruntimeseconds result";

const WITHOUT_LOG =
  "While Hermes runs, its latest changes are in a -wal file beside the database, which was not read. " +
  "`muster import` reads both.";

export function isDatabase(bytes: Uint8Array): boolean {
  return Buffer.from(bytes.subarray(0, MAGIC.length)).toString("latin1") === MAGIC;
}

/** The database as it stands with its write-ahead log, if it has one. Neither is written to. */
export function snapshotOf(path: string, bytes: Uint8Array, hasLog: boolean): Uint8Array {
  // Merely opening it would leave a log and its index behind, or fail in a directory that cannot be written to.
  return withoutLog(hasLog ? reading(path, path, (db) => db.serialize()) : bytes);
}

export const hermes: Importer = {
  name: "hermes",
  label: "a Hermes kanban.db",
  details: [
    "Tasks, links, priorities, time limits and comments carry over. `max_retries` becomes `attempts`.",
    "A done task's latest completed run becomes its handoff. Runs that did not complete are left out.",
    "Muster only reads the database.",
    "While Hermes runs, its latest changes are in `kanban.db-wal`. The command line reads that, and a browser cannot.",
  ],
  recognises: ({ bytes }) => isDatabase(bytes),
  read({ name, bytes }) {
    const board = reading(withoutLog(bytes), name, (db) => readBoard(db, name));
    return bytes[JOURNAL] === 2 ? { ...board, warnings: [WITHOUT_LOG, ...board.warnings] } : board;
  },
};

/** SQLite opens no database in memory that is marked as having a log. */
function withoutLog(bytes: Uint8Array): Buffer {
  const copy = Buffer.from(bytes);
  return isDatabase(copy) && copy.length > JOURNAL + 2 ? copy.fill(1, JOURNAL, JOURNAL + 2) : copy;
}

function reading<Result>(source: string | Buffer, name: string, read: (db: Sqlite.Database) => Result): Result {
  let db: Sqlite.Database | undefined;
  try {
    db = new Sqlite(source, { readonly: true });
    return read(db);
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    throw new Refusal("bad_input", `Cannot read ${name} as a database: ${error.message}. Try a fresh copy of it.`);
  } finally {
    db?.close();
  }
}

/** Only from a stored table, since a view may never end. Columns vary by version, so all are taken, by name. */
function rowsOf(db: Sqlite.Database, table: string, counted: "tasks" | "dependencies"): unknown[] | undefined {
  const stored = db.prepare("select 1 from sqlite_master where type = 'table' and rootpage > 0 and name = ?");
  if (!stored.get(table)) return undefined;
  refuseIfOver(Number(db.prepare(`select count(*) from ${table}`).pluck().get()), counted);
  return db.prepare(`select * from ${table}`).all();
}

function readBoard(db: Sqlite.Database, name: string): Reading {
  const rows = rowsOf(db, "tasks", "tasks");
  if (!rows) throw new Refusal("bad_input", `${name} is a database with no table "tasks". Choose Hermes's kanban.db.`);
  const notices = new Notices();
  const tasks = rows.map(fieldsOf).map(taskOf);
  const byId = new Map(tasks.toReversed().map((task) => [task.id, task]));
  const related = (table: string, owner: string, time: string, noun: string) =>
    (rowsOf(db, table, "dependencies") ?? [])
      .map(fieldsOf)
      .sort((a, b) => Number(textOf(a[time])) - Number(textOf(b[time])))
      .flatMap((row) => {
        const task = byId.get(textOf(row[owner]));
        if (!task) notices.about(textOf(row[owner]), `The ${noun} of tasks that are not in the file were dropped`);
        return task ? { task, row } : [];
      });

  for (const { task, row } of related("task_links", "childid", "", "dependencies"))
    task.after.push(textOf(row.parentid));
  for (const { task, row } of related("task_comments", "taskid", "createdat", "comments")) {
    const at = Math.round(Number(textOf(row.createdat)) * 1000);
    task.comments?.push({ author: textOf(row.author), text: textOf(row.body), at: Number.isSafeInteger(at) ? at : 0 });
  }
  const unfinished = new Set<string>();
  for (const { task, row } of related("task_runs", "taskid", "endedat", "runs")) {
    if (row.outcome === "completed") task.handoff = handoffOf(row, task, notices);
    else unfinished.add(task.id ?? "");
  }
  for (const id of unfinished) notices.about(id, "Runs that did not complete were left out of");
  // Hermes archives both what was finished and what was given up.
  for (const task of tasks) if (task.status === "archived" && task.handoff) task.status = "done";
  return { tasks, warnings: [...notices.all(), ...warnOfUnread(rows, COLUMNS)] };
}

function taskOf(row: Row): Task {
  const positive = (value: unknown) => Math.max(0, wholeOf(value) ?? 0) || undefined;
  const result = textOf(row.result);
  return {
    id: textOf(row.id),
    title: textOf(row.title),
    prompt: textOf(row.body),
    status: row.status === "archived" && row.completedat ? "done" : textOf(row.status),
    assignee: textOf(row.assignee),
    after: [],
    terms: {
      priority: wholeOf(row.priority),
      attempts: positive(row.maxretries),
      timeout: positive(row.maxruntimeseconds),
    },
    comments: [],
    handoff: result ? { summary: result, data: null, artifacts: [] } : undefined,
  };
}

function handoffOf(run: Row, task: Task, notices: Notices): Handoff {
  const metadata = textOf(run.metadata);
  const summary = textOf(run.summary) || (task.handoff?.summary ?? "");
  const handoff = { summary, data: parseJson(metadata) ?? (metadata || null), artifacts: [] };
  if (!objectionToHandoff(handoff)) return handoff;
  notices.about(task.id ?? "", "These handoffs were too large, and have lost their data");
  return { ...handoff, data: null };
}
