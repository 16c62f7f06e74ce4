import type { Claim } from "./claim-home";
import { type Server, startServer } from "./server";

/** Long enough for a script to go from one command to its next. */
export const LINGER_MS = 1000;
const FIRST_CLIENT_MS = 10_000;
/** How long live runs get to finish when `muster serve` wants the home. */
export const GIVE_WAY_MS = 10_000;
/** A host stays for a webhook's first three tries. Later tries are left to the next server or host. */
const DELIVERY_MS = 15_000;

/** Starts the background host of `muster run`: a server for its clients' swarms alone, which leaves after the last. */
export async function startHost(claim: Claim, env: NodeJS.ProcessEnv): Promise<Server> {
  const server = await startServer(claim, {
    host: "127.0.0.1",
    port: 0,
    env,
    giveWay: () => server.close(GIVE_WAY_MS),
  });
  const { dispatcher, store, clock } = server.runtime;
  let clients = 0;
  let timer: NodeJS.Timeout | undefined;

  function isNeeded(): boolean {
    const { slots, graph } = dispatcher.scheduler;
    // A run on another machine has a slot too, but is left to `muster serve`.
    if (clients > 0 || (slots.busy > 0 && dispatcher.supervisor.hasRuns())) return true;
    if (store.deliveries.nextOfEach().some(({ nextAt }) => (nextAt ?? 0) < clock.now() + DELIVERY_MS)) return true;
    return [...graph.swarms.values()].some(({ swarm }) => swarm.status === "running" && dispatcher.serves(swarm.id));
  }

  function leaveIfIdleAfter(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => isNeeded() || server.close(), ms).unref();
  }

  // A command keeps its connection between requests, and on a busy machine they can be seconds apart.
  server.listener.on("connection", (socket) => {
    clients++;
    socket.once("close", () => {
      clients--;
      leaveIfIdleAfter(LINGER_MS);
    });
  });
  dispatcher.changed.listen(() => leaveIfIdleAfter(LINGER_MS));
  leaveIfIdleAfter(FIRST_CLIENT_MS);
  return server;
}
