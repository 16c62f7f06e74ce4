import { ChildList } from "@/components/card/kin";
import type { CardDetail } from "@/lib/contract/views";
import { CompareButton } from "./compare-button";

/** What a card with `bestOf` puts to its reviewer, in place of a handoff. */
export function Choice({ card }: { card: CardDetail }) {
  return (
    <>
      <div className="rounded-lg bg-raised">
        <ChildList cards={card.children} />
      </div>
      <CompareButton id={card.id} variant="primary">
        Compare and choose…
      </CompareButton>
    </>
  );
}
