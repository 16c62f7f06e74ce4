import { removal } from "@/components/actions/drop-actions";
import { ActionButton } from "@/components/actions/perform";
import { followingUp } from "@/components/actions/review-actions";
import { useWaitingCard } from "@/components/data/changes";
import type { CardDetail } from "@/lib/contract/views";
import { useRemovable } from "./use-removable";

/** The buttons of one who does not want a card's result as it is. */
export function SecondThoughts({ card }: { card: CardDetail }) {
  const remove = removal(card, useRemovable(card));
  return (
    <>
      {card.reopenable && <ActionButton action={followingUp(card.id)} />}
      {remove && <ActionButton action={remove} />}
    </>
  );
}

/** The same in a list, whose cards do not say whether their work has been merged. */
export function SecondThoughtsAbout({ id }: { id: string }) {
  const { data: card } = useWaitingCard(id);
  return card && <SecondThoughts card={card} />;
}
