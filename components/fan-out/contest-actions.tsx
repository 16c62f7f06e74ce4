import { ActionButton } from "@/components/actions/perform";
import { useCard } from "@/components/data/cards";
import type { CardDetail, CardView } from "@/lib/contract/views";
import { CompareButton } from "./compare-button";
import { useChoosing } from "./use-choosing";

/** A candidate's own way to win, and to its rivals. */
export function ContestActions({ card }: { card: CardView }) {
  const { data: parent } = useCard(card.parentId ?? card.id);
  return parent?.bestOf ? <Buttons card={card} parent={parent} /> : null;
}

function Buttons({ card, parent }: { card: CardView; parent: CardDetail }) {
  const choosing = useChoosing(card, parent);
  return (
    <>
      {choosing && <ActionButton action={choosing} variant={choosing.confirmation ? "plain" : "primary"} />}
      <CompareButton id={parent.id} />
    </>
  );
}
