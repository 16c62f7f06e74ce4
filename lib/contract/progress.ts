import type { Event } from "../board/event";
import { FLAG_KINDS, FLAGS, type Flag, type FlagKind, holdsMerge } from "../board/flag";
import { sum } from "../board/lists";
import { branchOf } from "../board/swarm";
import { CARD_STATUSES } from "../board/transitions";
import type { Verification } from "../board/verification";
import type { Waiting } from "../board/waiting";
import { list } from "../board/words";
import type { Client } from "./client";
import type { CardDetail, CardView, PhaseView, SwarmResult, SwarmSummary } from "./views";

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

/** "2 running, 5 done". Given the cards, it says how far the done ones can be trusted, and which were dropped. */
export function tally(counts: SwarmSummary["counts"], cards: CardView[] = []): string {
  const note = (status: string) => (status === "done" ? trustTally(cards) : "");
  const dropped = sum(cards, (card) => Number(card.dropped));
  const amounts = { ...counts, cancelled: counts.cancelled - dropped, dropped };
  const present = [...CARD_STATUSES, "dropped" as const].filter((status) => amounts[status] > 0);
  return present.map((status) => `${amounts[status].toLocaleString("en")} ${status}${note(status)}`).join(", ");
}

/** For a swarm in a list, whose counts do not tell its dropped cards from its cancelled ones. */
export async function tallyInList(
  { id, status, counts }: SwarmSummary,
  client: Pick<Client, "getSwarm">,
): Promise<string> {
  if (counts.cancelled === 0 || status === "cancelled") return tally(counts);
  const swarm = await client.getSwarm({ id, brief: true });
  const dropped = swarm.cards.filter((card) => card.dropped);
  return tally(swarm.counts, dropped);
}

/** A dropped card is stored as cancelled, but it was a person's choice and is no failure. */
export function standingOf({ status, dropped }: Pick<CardView, "status" | "dropped">): CardView["status"] | "dropped" {
  return dropped ? "dropped" : status;
}

/** A swarm that only cancelled cards keep from finishing has the status `failed`, though nothing in it went wrong. */
export function standingOfSwarm({
  status,
  counts,
}: Pick<SwarmSummary, "status"> & { counts: Record<"failed" | "cancelled", number> }):
  | SwarmSummary["status"]
  | "stopped" {
  return status === "failed" && counts.failed === 0 && counts.cancelled > 0 ? "stopped" : status;
}

/** A phase that goes past its losses is `done` once it holds nothing up, even if all its own cards were cancelled. */
export function standingOfPhase(
  { status }: Pick<PhaseView, "status">,
  own: Pick<CardView, "status">[],
): PhaseView["status"] | "stopped" {
  const has = (wanted: CardView["status"]) => own.some((card) => card.status === wanted);
  if ((status !== "done" && status !== "failed") || !has("cancelled") || has("failed")) return status;
  if (!has("done")) return "cancelled";
  return status === "failed" ? "stopped" : status;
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

/** The flags that a person has to accept. Those of a card that is being done again are about work that is gone. */
export function holdingFlags({ status, flags }: Pick<CardView, "status" | "flags">): Flag[] {
  return status === "done" || status === "review" ? flags.filter(holdsMerge) : [];
}

/** The kinds of flag that an event names. */
export function flagsIn({ flags }: Event["data"]): FlagKind[] {
  return FLAG_KINDS.filter((kind) => Array.isArray(flags) && flags.includes(kind));
}

/** "tests changed and secret". */
export function flagNames(kinds: FlagKind[]): string {
  return list(
    [...new Set(kinds)].map((kind) => FLAGS[kind].label.toLowerCase()),
    kinds.length,
  );
}

/** What a done card's result is worth, in a few words. Empty for a command that nothing tested. */
export function trustNote(card: CardView): string {
  if (card.trust === "flagged") return `flagged: ${flagNames(holdingFlags(card).map(({ kind }) => kind))}`;
  return card.trust === "verified" ? `passed ${testsPassed(card)}` : (card.trust ?? "");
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
export function testsPassed({ verifiedBy }: Pick<CardView, "verifiedBy">): string {
  return list([...new Set(verifiedBy.map((kind) => TESTS[kind]))], 4);
}

/** What a running card is at, when that is not its worker's work. */
export function stageOf({ stage, step }: CardView): string | undefined {
  if (stage === "setup") return "setting up";
  if (stage === "checking" || stage === "merging") return stage;
  return stage !== null && step === "review" ? "being reviewed" : undefined;
}

export const SWARM_STAGES = {
  rehearsal: "rehearsing the setup and the checks on the base",
  finalCheck: "running every card's check on the finished branch",
};

/** What a running swarm is at while no card is. */
export function stageOfSwarm({ status, rehearsal, checking }: SwarmResult): string | undefined {
  if (status !== "running") return undefined;
  return rehearsal?.status === "running" ? SWARM_STAGES.rehearsal : checking ? SWARM_STAGES.finalCheck : undefined;
}

/** Empty unless changes of the card have been merged into its swarm's branch. */
export function whereChangesWent({ status, step, swarmId, parent, changed, trust }: CardDetail): string {
  if (status !== "done" || step !== "merge" || parent !== null || !changed) return "";
  const when = trust === "flagged" ? " once a person has accepted its flags" : "";
  return `Its changes went to the branch ${branchOf({ id: swarmId })}, which \`muster merge ${swarmId}\` takes${when}.`;
}

/** Empty unless the card is done, and so has no next run to tell of a comment. */
export function whyUnread({ id, status, parentId }: CardView): string {
  if (status !== "done") return "";
  const command = `muster request-changes ${parentId ?? id} "WHAT TO CHANGE"`;
  return `It is done, so nobody will read that. Until its work is merged, a person can send ${parentId ? "its parent" : "it"} back: ${command}`;
}
