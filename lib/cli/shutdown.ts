import { messageOf } from "../board/refusal";
import { StorageFault } from "../board/storage-fault";
import { count } from "../board/words";
import type { Server } from "../server/server";
import { EXIT } from "./exit";

/**
 * Closes the server on a signal, once its live runs have had `graceMs` to finish. A second signal stops them at once.
 * Should the process be killed instead, its helper ends the workers.
 */
export function closeOnSignal(server: Server, graceMs = 0): void {
  const { dispatcher, store, log } = server.runtime;
  let closing = false;
  const close = async () => {
    if (closing) return dispatcher.supervisor.drain(0);
    closing = true;
    const live = dispatcher.scheduler.slots.busy;
    if (graceMs > 0) console.error("Starting no more cards, and letting live runs finish. Ctrl-C stops them at once.");
    else if (live > 0) console.error(`Stopping ${count(live, "run")}. The next server will resume the work.`);
    await server.close(graceMs);
    process.exit(0);
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, close);
  // All that matters is on disk, so an error with no caller to tell is no reason to end every other card's run.
  process.on("uncaughtException", (error) => {
    const fault = store.explain(error);
    if (!(fault instanceof StorageFault)) {
      console.error("Muster met an error of its own, and carries on.", error);
      return log.error({ error: messageOf(error), stack: error.stack }, "unexpected error");
    }
    if (fault.kind !== "damaged") console.error(fault.message);
    store.close();
    process.exit(EXIT.badInput);
  });
}
