import { removal } from "@/components/actions/drop-actions";
import { ActionButton } from "@/components/actions/perform";
import { followingUp } from "@/components/actions/review-actions";
import { useOptions } from "./use-options";

/** The buttons of one who does not want a card's result as it is. */
export function SecondThoughts({ card }: { card: { id: string; swarmId: string } }) {
  const options = useOptions(card);
  const remove = removal(card.id, options);
  return (
    <>
      {options.reopenable && <ActionButton action={followingUp(card.id)} />}
      {remove && <ActionButton action={remove} />}
    </>
  );
}
