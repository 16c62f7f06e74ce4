import prettyMs from "pretty-ms";
import { inBytes, inDollars, list } from "../board/words";
import type { Wait, WaitCause } from "./reports";

/* How a report's figures are put into words, wherever it is shown. */

const UNKNOWN = "unknown";
/** A shorter wait is only the time that a commit takes. */
export const LEAST_WAIT_SECONDS = 0.05;

/** Each finishes "It waited for …". */
export const WAIT_WORDS: Record<WaitCause, string> = {
  server_limit: "the server's worker limit",
  swarm_limit: "the swarm's worker limit",
  phase_limit: "a phase's worker limit",
  profile_limit: "a profile's worker limit",
  review_limit: "the limit on reviews",
  memory: "free memory",
  disk: "free disk space",
  owns: "files that another card owned",
  profile_rest: "a resting profile",
  claim: "an external worker",
  machine: "a machine of its queue",
  stopping: "runs to stop",
  dispatcher: "the dispatcher",
  off: "Muster to be started",
  children: "child cards",
  message: "messages from peers",
  slot: "a worker to resume with",
  tool_limit: "the limit on tools",
  endpoint_limit: "an endpoint's limits",
  endpoint_rest: "an endpoint to recover",
  budget: "other requests' hold on a budget",
  permission: "a person's permission",
  merge_queue: "a turn to merge",
  paused: "the swarm to be resumed",
  gate: "a phase's approval",
  review: "a person's review",
  person: "a person's answer or retry",
  retry: "the pause before a retry",
  deferred: "the end of a deferral",
  outside: "a card of another swarm",
  not_added: "the card to be added",
  rehearsal: "the rehearsal",
  final_check: "the final check",
};

export function duration(seconds: number | null): string {
  if (seconds === null) return UNKNOWN;
  return prettyMs(Math.round(seconds * 1000), { unitCount: 2, secondsDecimalDigits: seconds < 10 ? 1 : 0 });
}

export function amount(number: number | null): string {
  return number?.toLocaleString("en") ?? UNKNOWN;
}

export function percent(share: number | null): string {
  return share === null ? UNKNOWN : `${Math.round(share * 100)}%`;
}

export function dollars(usd: number | null): string {
  return usd === null ? UNKNOWN : inDollars(usd);
}

export function memory(bytes: number | null): string {
  return bytes === null ? UNKNOWN : inBytes(bytes);
}

/** "11s for the swarm to be resumed and 7s for the swarm's worker limit". Empty if none is worth telling. */
export function timedWaits(waits: Wait[]): string {
  const notable = waits.filter(({ seconds }) => seconds >= LEAST_WAIT_SECONDS);
  return list(
    notable.map(({ cause, seconds }) => `${duration(seconds)} for ${WAIT_WORDS[cause]}`),
    notable.length,
  );
}

/** To follow "waited", where the whole time is shown beside it: a single cause needs no time of its own. */
export function causesOf(waits: Wait[]): string {
  const [first, second] = waits;
  if (second && second.seconds >= LEAST_WAIT_SECONDS) return timedWaits(waits);
  return first ? `for ${WAIT_WORDS[first.cause]}` : "";
}
