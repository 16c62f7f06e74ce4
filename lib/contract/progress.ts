import { sum } from "../board/lists";
import { branchOf } from "../board/swarm";
import { CARD_STATUSES } from "../board/transitions";
import type { Verification } from "../board/verification";
import type { Waiting } from "../board/waiting";
import { list } from "../board/words";
import type { CardDetail, CardView, SwarmSummary } from "./views";

/* What a client can tell from a view about how far the work has got. */

const HELD_BY_PERSON = new Set<Waiting["kind"] | undefined>([
  "approval",
  "failure",
  "blocked",
  "draft",
  "profile",
  "budget",
  "rehearsal_failed",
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

/** " (3 verified, 1 flagged)", to follow a count of the done cards. Empty for commands that nothing tested. */
export function trustTally(cards: Pick<CardView, "status" | "trust">[]): string {
  const among = (trust: CardView["trust"]) =>
    sum(cards, (card) => Number(card.status === "done" && card.trust === trust));
  const [verified, flagged] = [among("verified"), among("flagged")];
  if (verified + flagged + among("unverified") === 0) return "";
  const doubts = flagged > 0 ? `, ${flagged.toLocaleString("en")} flagged` : "";
  return ` (${verified > 0 ? verified.toLocaleString("en") : "none"} verified${doubts})`;
}

const TESTS: Record<Verification["kind"], string> = {
  owns: "ownership",
  protect: "protection",
  output: "schema",
  check: "check",
  merged: "check",
  review: "review",
};

/** "check and review". Empty for a result that is only its worker's word. */
export function testsPassed({ verifiedBy }: CardView): string {
  return list([...new Set(verifiedBy.map((kind) => TESTS[kind]))], 4);
}

/** What a running card is at, when that is not its worker's work. */
export function stageOf({ stage, step }: CardView): string | undefined {
  if (stage === "setup") return "setting up";
  if (stage === "checking" || stage === "merging") return stage;
  return stage !== null && step === "review" ? "being reviewed" : undefined;
}

/** Empty unless changes of the card have been merged into its swarm's branch. */
export function whereChangesWent({ status, step, swarmId, parent, changed }: CardDetail): string {
  if (status !== "done" || step !== "merge" || parent !== null || !changed) return "";
  return `Its changes went to the branch ${branchOf({ id: swarmId })}, which \`muster merge ${swarmId}\` takes.`;
}
