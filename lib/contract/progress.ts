import { CARD_STATUSES } from "../board/card";
import type { Waiting } from "../board/waiting";
import type { CardView, SwarmSummary } from "./views";

/* What a client can tell from a view about how far the work has got. */

const HELD_BY_PERSON = new Set<Waiting["kind"] | undefined>([
  "approval",
  "failure",
  "blocked",
  "draft",
  "profile",
  "budget",
]);

/** Whether the card will get further with nobody's help. A pause counts as passing, as it does for a swarm. */
export function isUnderWay({ status, waitingOn }: CardView): boolean {
  return (status === "running" || status === "queued") && !HELD_BY_PERSON.has(waitingOn?.kind);
}

/** "2 running, 5 done". */
export function tally(counts: SwarmSummary["counts"]): string {
  const present = CARD_STATUSES.filter((status) => counts[status] > 0);
  return present.map((status) => `${counts[status].toLocaleString("en")} ${status}`).join(", ");
}
