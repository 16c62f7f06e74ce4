import { isSettled } from "../../board/swarm";
import { Unreachable } from "../../contract/client";
import type { SwarmResult } from "../../contract/views";
import { within } from "../patience";
import type { Link } from "./link";
import type { Progress } from "./progress";

/** A cancelled swarm's processes are given a few seconds to end, and the result waits for that. */
const SETTLE_SECONDS = 30;

interface Following {
  id: string;
  /** The last event that needs no showing. */
  after: number;
  timeout?: number;
}

/** Shows a swarm's events until it settles or the time is up, and gives it as it then is. */
export async function follow(
  { id, after: first, timeout }: Following,
  progress: Progress,
  link: Link,
): Promise<SwarmResult> {
  let after = first;
  let settled: SwarmResult | undefined;
  const known = link.connection.client;
  const listen = (signal: AbortSignal) =>
    link.persist(async (client, connected) => {
      // Waiting for a swarm, however briefly, is what makes a new host take it on.
      if (client !== known) await client.getSwarm({ id, wait: 0, brief: true }, signal);
      for await (const message of client.stream({ swarm: id, after }, signal)) {
        connected();
        progress.hear(message);
        if (message.kind !== "event") continue;
        const { type } = message.event;
        if (type === "swarm.settled" || type === "swarm.cancelled") {
          const result = await client.getSwarm({ id, wait: type === "swarm.settled" ? 0 : SETTLE_SECONDS });
          if (isSettled(result.status)) settled = result;
          if (settled) return;
        }
        after = message.event.id;
      }
      throw new Unreachable("Muster has stopped.");
    });
  await within(timeout, listen).finally(() => progress.end());
  return settled ?? link.persist((client) => client.getSwarm({ id }), 3);
}
