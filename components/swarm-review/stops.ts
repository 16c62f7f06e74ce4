import { seenCommitOf } from "@/components/data/seen-commit";
import type { CardResult, Report, Risk } from "@/lib/contract/reports";
import type { CardView } from "@/lib/contract/views";

/** A card that the reviewer is to look at. One that awaits its own review has no result yet. */
export interface Stop {
  card: CardView;
  risk: Risk;
  result?: CardResult;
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

/** In the report's order of risk. A child's work is in its parent's diff, so it is a stop only if it is in doubt. */
export function stopsOf({ results }: Report, cards: CardView[]): Stop[] {
  const byId = new Map(cards.map((card) => [card.id, card]));
  const inReview = cards.filter(({ status }) => status === "review").map((card) => stopAt(card, "decision"));
  const ended = results.flatMap((result) => {
    const card = byId.get(result.cardId);
    const isPressing = result.risk === "decision" || result.risk === "flagged";
    const isStop = card?.status === result.status && (isPressing || (card.status === "done" && card.parentId === null));
    return isStop ? stopAt(card, result.risk, result) : [];
  });
  return [...inReview, ...ended];
}

function stopAt(card: CardView, risk: Risk, result?: CardResult): Stop {
  // Work that is not in git, or changed no file, is known by its run.
  const commit = result ? result.change?.files && result.change.commit : seenCommitOf(card);
  return { card, risk, result, version: `${card.id} ${commit || card.startedAt}` };
}
