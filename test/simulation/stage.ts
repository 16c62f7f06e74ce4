import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openStore } from "../../lib/store/store";
import { homeAt } from "../../lib/system/home";
import { Records } from "./records";

/** A home and its database, which seeds use one after another. */
export function openStage() {
  // Flushing to a disk would take most of the time, and no power fails here.
  const dir = mkdtempSync(join(existsSync("/dev/shm") ? "/dev/shm" : tmpdir(), "muster-simulation-"));
  const [home, work] = [homeAt(dir), join(dir, "work")];
  const store = openStore(home.database);
  const records = new Records(home.database);
  mkdirSync(work);
  function close() {
    records.db.close();
    store.close();
    rmSync(dir, { recursive: true, force: true });
  }
  return { home, store, records, work, close };
}
