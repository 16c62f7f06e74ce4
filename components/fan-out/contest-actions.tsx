import { ActionButton } from "@/components/actions/perform";
import { useCard } from "@/components/data/cards";
import type { CardDetail, CardView } from "@/lib/contract/views";
import { CompareButton } from "./compare-button";
import { useChoosing } from "./use-choosing";

/** A candidate's own way to win, and to its rivals. */
export function ContestActions({ card, withoutRivals }: { card: CardView; withoutRivals?: boolean }) {
  const { data: parent } = useCard(card.parentId ?? card.id);
  if (!parent?.bestOf) return null;
  return (
    <>
      <ChooseButton card={card} parent={parent} />
      {!withoutRivals && <CompareButton id={parent.id} />}
    </>
  );
}

/** "Choose this", or once there is a winner "Swap in". */
export function ChooseButton({ card, parent, className }: { card: CardView; parent: CardDetail; className?: string }) {
  const action = useChoosing(card, parent);
  return (
    action && <ActionButton action={action} variant={action.confirmation ? "plain" : "primary"} className={className} />
  );
}
