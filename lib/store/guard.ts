import type { Database } from "../../db/connection";
import { closeUntouched, explainFault } from "../../db/faults";
import { StorageFault } from "../board/storage-fault";
import { Signal } from "../system/signal";
import type { RowCache } from "./row-cache";

/** SQLite waits for a lock without returning, so the whole server waits with it. */
const LOCK_TIMEOUT_MS = 2000;

/** The store's transactions, and what it does about a database that is damaged, locked or out of room. */
export function guardOf({ $client: sqlite }: Database, cache: RowCache) {
  const transaction = sqlite.transaction((work: () => unknown) => cache.during(work));
  const damaged = new Signal<StorageFault>();
  let damage: StorageFault | undefined;
  let patient: boolean | undefined;

  function setPatient(next: boolean): void {
    if (next !== patient) sqlite.pragma(`busy_timeout = ${next ? LOCK_TIMEOUT_MS : 0}`);
    patient = next;
  }

  /** Give it every error that a query may have caused. SQLite notices damage only when it reads the page. */
  function explain<Thrown>(thrown: Thrown): Thrown | StorageFault {
    const error = explainFault(sqlite.name, thrown);
    if (!(error instanceof StorageFault)) return error;
    // Once is enough to wait: while the lock lasts, writes are refused at once and reads go on.
    if (error.kind === "locked") setPatient(false);
    if (error.kind === "damaged" && !damage) {
      damage = error;
      damaged.emit(error);
    }
    return error;
  }

  setPatient(true);
  return {
    explain,
    /** Fires when damage is first found. Writing on could spread it, and would be undone by a restore. */
    damaged,
    /** All of the work or none of it. Inside another such call, it is a savepoint. */
    atomically<Result>(work: () => Result): Result {
      if (damage) throw damage;
      try {
        const result = transaction.immediate(work) as Result;
        setPatient(true);
        return result;
      } catch (error) {
        cache.forget();
        throw explain(error);
      }
    },
    inTransaction: () => sqlite.inTransaction,
    close: () => void (damage ? closeUntouched(sqlite) : sqlite.close()),
  };
}
