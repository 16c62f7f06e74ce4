import { count } from "@/lib/board/words";
import type { SwarmResult } from "@/lib/contract/views";

/** No card is left to do. Until its branch has been checked and its flags accepted, the swarm is not done all the same. */
export function isWorkDone({ status, phases }: SwarmResult): boolean {
  return status === "done" || phases.every((phase) => phase.status === "done");
}

/** A cancelled swarm keeps its place in the check, which goes on only if it is retried. */
export function isBeingChecked({ checking, status }: SwarmResult): boolean {
  return checking && status !== "cancelled";
}

/** An earlier merge took some of the cards that have a change, and others have been done since. */
export function isPartlyMerged({ merged, cards, unmerged }: NonNullable<SwarmResult["git"]>): boolean {
  return !merged && unmerged > 0 && unmerged < cards;
}

/** Why not even a part of its work can be taken now. */
export function whyNoMerge(swarm: SwarmResult): string | undefined {
  if (swarm.flagged > 0) return `Accept the flags on ${count(swarm.flagged, "card")} first.`;
  return isBeingChecked(swarm) ? "The cards’ checks are still running on the branch." : undefined;
}
