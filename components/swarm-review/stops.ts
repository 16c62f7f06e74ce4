import { seenCommitOf } from "@/components/data/seen-commit";
import { fansOut, isOnSwarmsBranch } from "@/lib/board/fan-out";
import { hasLost } from "@/lib/contract/fan-out";
import type { CardResult, Report, Risk } from "@/lib/contract/reports";
import type { CardView } from "@/lib/contract/views";

/** A card that the reviewer is to look at. */
export interface Stop {
  card: CardView;
  risk: Risk;
  result: CardResult;
  /** Names the card and its work, so that work which is redone has another. */
  version: string;
}

export const RISK_WORDS: Record<Risk, { title: string; note: string }> = {
  decision: { title: "Needs a decision", note: "Nothing more happens to these without you." },
  flagged: { title: "Flagged", note: "The merge waits until each is settled." },
  unverified: { title: "Unverified", note: "The worker’s word alone: nothing else tested these." },
  large: { title: "Large", note: "Many files or lines." },
  rest: { title: "The rest", note: "Neither flagged nor large." },
};

/**
 * In the report's order of risk. A delegated child's work is in its parent's diff, so it is a stop only if it is in doubt.
 * Items and winners are read in place of their parents, since each can be dropped or asked for changes alone.
 */
export function stopsOf({ results }: Report, cards: CardView[]): Stop[] {
  const byId = new Map(cards.map((card) => [card.id, card]));
  return results.flatMap((result) => {
    const card = byId.get(result.cardId);
    const isPressing = result.risk === "decision" || result.risk === "flagged";
    const isStop =
      card?.status === result.status &&
      (card.status === "done" ? isRead(card, isPressing) : isPressing && !hasLost(card));
    return isStop ? stopAt(card, result) : [];
  });
}

function isRead(done: CardView, isPressing: boolean): boolean {
  return !fansOut(done) && done.role !== "candidate" && (isPressing || isOnSwarmsBranch(done));
}

function stopAt(card: CardView, result: CardResult): Stop {
  // Work that is not in git, or changed no file, is known by its run.
  const commit = card.status === "review" ? seenCommitOf(card) : result.change?.files && result.change.commit;
  return { card, risk: result.risk, result, version: `${card.id} ${commit || card.startedAt}` };
}
