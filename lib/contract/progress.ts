import type { Event } from "../board/event";
import { fansOut, isOnSwarmsBranch } from "../board/fan-out";
import { FLAG_KINDS, FLAGS, type Flag, type FlagKind, holdsMerge } from "../board/flag";
import { sum } from "../board/lists";
import { branchOf } from "../board/swarm";
import { CARD_STATUSES } from "../board/transitions";
import type { Verification } from "../board/verification";
import type { Waiting } from "../board/waiting";
import { list } from "../board/words";
import type { Need } from "./need";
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

/** Whether the card will get further without help. A pause counts as temporary, as it does for a swarm. */
export function isUnderWay({ status, waitingOn }: CardView): boolean {
  return (status === "running" || status === "queued") && !HELD_BY_PERSON.has(waitingOn?.kind);
}

type Counted = Pick<SwarmSummary, "counts" | "dropped" | "flagged">;

/** A swarm's cards by how they stand, with the dropped ones apart from the cancelled. */
export function countsOf({ counts, dropped }: Counted): Record<CardView["status"] | "dropped", number> {
  return { ...counts, cancelled: counts.cancelled - dropped, dropped };
}

/** "2 running, 5 done (1 flagged)". Given the cards too, it says how many of the done ones are verified. */
export function tally(swarm: Counted & { cards?: CardView[] }): string {
  const { cards, flagged } = swarm;
  const trust = cards ? trustTally(cards) : flagged > 0 ? ` (${flagged.toLocaleString("en")} flagged)` : "";
  const amounts = countsOf(swarm);
  return [...CARD_STATUSES, "dropped" as const]
    .filter((status) => amounts[status] > 0)
    .map((status) => `${amounts[status].toLocaleString("en")} ${status}${status === "done" ? trust : ""}`)
    .join(", ");
}

/** A dropped card is stored as cancelled, but it was a person's choice and is no failure. */
export function standingOf({ status, dropped }: Pick<CardView, "status" | "dropped">): CardView["status"] | "dropped" {
  return dropped ? "dropped" : status;
}

/** The name of a need. A cancelled card is listed as a `failure`, but must not be described as one. */
export function topicOf({ kind, cancelled }: Pick<Need, "kind" | "cancelled">): Need["kind"] | "cancelled" {
  return cancelled ? "cancelled" : kind;
}

/** A phase that continues past failures is `done` once it holds nothing up, even if all its own cards were cancelled. */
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

/** The flags that a person has to accept. The flags of a card that is being redone are left out, because that work is gone. */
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

/** What a running card is doing, when it is not its worker's turn. */
export function stageOf({ stage, step }: CardView): string | undefined {
  if (stage === "setup") return "setting up";
  if (stage === "checking" || stage === "merging") return stage;
  return stage !== null && step === "review" ? "being reviewed" : undefined;
}

export const SWARM_STAGES = {
  rehearsal: "rehearsing the setup and the checks on the base",
  finalCheck: "running every card's check on the finished branch",
};

/** What a running swarm is doing while no card is running. */
export function stageOfSwarm({ status, rehearsal, checking }: SwarmResult): string | undefined {
  if (status !== "running") return undefined;
  return rehearsal?.status === "running" ? SWARM_STAGES.rehearsal : checking ? SWARM_STAGES.finalCheck : undefined;
}

/** Empty unless changes of the card have been merged into its swarm's branch. */
export function whereChangesWent(card: CardDetail): string {
  const { status, step, swarmId, changed, trust, mergedInto } = card;
  if (status !== "done" || (step !== "merge" && !fansOut(card)) || !isOnSwarmsBranch(card) || !changed) return "";
  if (mergedInto !== null) return `Its changes have been merged into ${mergedInto}.`;
  const when = trust === "flagged" ? " once a person has accepted its flags" : "";
  return `Its changes went to the branch ${branchOf({ id: swarmId })}, which \`muster merge ${swarmId}\` takes${when}.`;
}

/**
 * Explains why a comment on a done card will not be read: there is no next run. Empty for any other card. `read`
 * fetches its parent.
 */
export async function whyUnread(card: CardDetail, read: (id: string) => Promise<CardDetail>): Promise<string> {
  if (card.status !== "done") return "";
  const unread = "It is done, so nobody will read that.";
  // A child's work is a part of its parent's. A token that may not see the parent could not send it back either.
  let whole = card;
  while (!whole.reopenable && !isOnSwarmsBranch(whole) && whole.parentId !== null) {
    const parent = await read(whole.parentId).catch(() => undefined);
    if (!parent) return unread;
    whole = parent;
  }
  if (whole.mergedInto !== null)
    return `${unread} Its work is merged into ${whole.mergedInto}, so a change to it takes a new card.`;
  if (whole.status !== "done" && whole.status !== "review") return `${unread} Comment on ${whole.key} instead.`;
  if (whole.status === "done" && !whole.reopenable) return `${unread} It cannot be asked for changes either.`;
  const command = `muster request-changes ${whole.id} "WHAT TO CHANGE"`;
  return `${unread} Until its work is merged, a person can send ${whole === card ? "it" : "its parent"} back: ${command}`;
}
