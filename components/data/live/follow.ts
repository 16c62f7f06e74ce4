import { Refusal } from "@/lib/board/refusal";
import { api } from "../api";
import { pause } from "../refresh";
import { applyMessage, catchUp } from "./apply";

export type Connection = "connecting" | "live" | "down" | "signed_out";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 3000;

let lastEventId: number | undefined;

/** Keeps the cache in step with the server until it is aborted or turned away. */
export async function follow(signal: AbortSignal, report: (connection: Connection) => void): Promise<void> {
  let failures = 0;
  while (!signal.aborted) {
    try {
      await readStream(signal, () => {
        failures = 0;
        report("live");
        catchUp();
      });
    } catch (error) {
      // A worker's token is valid, but may read nothing.
      const turnedAway = error instanceof Refusal && (error.code === "unauthenticated" || error.code === "forbidden");
      if (turnedAway) return report("signed_out");
    }
    if (signal.aborted) return;
    report("down");
    await pause(Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** failures++));
  }
}

async function readStream(signal: AbortSignal, onOpen: () => void): Promise<void> {
  let open = false;
  for await (const message of api.stream({ after: lastEventId }, signal)) {
    if (!open) onOpen();
    open = true;
    if (message.kind === "event") lastEventId = message.event.id;
    applyMessage(message);
  }
}
