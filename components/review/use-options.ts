import { useLastMerge } from "@/components/data/events";
import { useSwarm } from "@/components/data/swarms";
import type { CardStatus } from "@/lib/board/transitions";

/** What a person may still do about a card's result. */
export interface Options {
  /** It is done, and its worker can be asked for changes. */
  reopenable: boolean;
  /** It can be dropped, or reverted if it is merged. */
  removable: boolean;
  mergedInto?: string;
}

/** A card that has yet to hand anything in is cancelled instead. */
const REMOVABLE: CardStatus[] = ["done", "review", "failed", "cancelled"];

export function useOptions({ id, swarmId }: { id: string; swarmId: string }): Options {
  const { data: swarm } = useSwarm(swarmId);
  const { data: merge } = useLastMerge(swarmId);
  const card = swarm?.cards.find((each) => each.id === id);
  // A child's work is a part of its parent's.
  if (!swarm || !card || card.parentId !== null || merge === undefined) return { reopenable: false, removable: false };
  const isDone = card.status === "done";
  const mergedInto = isDone && merge && (card.endedAt ?? 0) <= merge.at ? String(merge.data.into) : undefined;
  const hasWork = REMOVABLE.includes(card.status) && card.startedAt !== null && !card.dropped;
  return { reopenable: isDone && !mergedInto, removable: swarm.git !== null && hasWork, mergedInto };
}
