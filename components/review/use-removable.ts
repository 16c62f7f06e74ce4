import { useSwarm } from "@/components/data/swarms";
import { hasResult } from "@/lib/board/card";
import { isContestant, isOnSwarmsBranch } from "@/lib/board/fan-out";
import type { CardView } from "@/lib/contract/views";

/** Whether it can be dropped, or reverted if it is merged. One that has yet to hand anything in is cancelled instead. */
export function useRemovable(card: CardView): boolean {
  const { swarmId, status, startedAt, dropped } = card;
  const inGit = Boolean(useSwarm(swarmId).data?.git);
  // A delegated child's work is a part of its parent's, and a winner goes only with its parent or by a swap.
  return inGit && isOnSwarmsBranch(card) && !isContestant(card) && hasResult(status) && startedAt !== null && !dropped;
}
