import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { Unreachable } from "../../contract/client";
import type { Caller, Lease } from "../../mcp/caller";
import { createMcpServer } from "../../mcp/server";
import { pause, systemClock } from "../../system/clock";
import { Link } from "../run/link";
import { withAgentToken } from "./agent-token";

/** Enough to outlast a restart, and few enough to answer before a client gives up. */
const MOST_TRIES = 8;
const BEATS_PER_LEASE = 3;

export function mcp({ board }: { board?: string }): void {
  // A background host leaves between calls, so each finds the server afresh.
  const ask: Caller["ask"] = async (work, runToken) => {
    const persist = async (token: string) => (await Link.open(token)).persist(work, MOST_TRIES);
    const given = runToken ?? process.env.MUSTER_TOKEN;
    return given ? persist(given) : withAgentToken(persist);
  };
  serveStdio(() => createMcpServer({ board, ask, keepAlive: (run) => void sendHeartbeats(run, ask) }));
  // The work is the server's, and goes on. Waits and heartbeats must not, once the agent has gone.
  process.stdin.on("end", () => process.stdout.write("", () => process.exit()));
}

/** Ends when the board refuses one, as it does once the run is over. */
async function sendHeartbeats({ id, token, lease }: Lease, ask: Caller["ask"]): Promise<void> {
  for (;;) {
    await pause(systemClock, (lease * 1000) / BEATS_PER_LEASE);
    try {
      await ask((api) => api.heartbeatRun({ id }), token);
    } catch (error) {
      if (!(error instanceof Unreachable)) return;
    }
  }
}
