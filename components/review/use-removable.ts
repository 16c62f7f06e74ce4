import { useSwarm } from "@/components/data/swarms";
import { hasResult } from "@/lib/board/card";
import type { CardView } from "@/lib/contract/views";

/** Whether it can be dropped, or reverted if it is merged. One that has yet to hand anything in is cancelled instead. */
export function useRemovable({ swarmId, parentId, status, startedAt, dropped }: CardView): boolean {
  const inGit = Boolean(useSwarm(swarmId).data?.git);
  // A child's work is a part of its parent's.
  return inGit && parentId === null && hasResult(status) && startedAt !== null && !dropped;
}
