import { HandoffView } from "@/components/card/handoff-view";
import { Choice } from "@/components/fan-out/choice";
import { Passed } from "@/components/status/trust";
import { Clamp } from "@/components/ui/clamp";
import { Prose } from "@/components/ui/prose";
import { awaitsChoice } from "@/lib/contract/fan-out";
import type { CardDetail } from "@/lib/contract/views";

interface SubmissionProps {
  card: CardDetail;
  /** The card's verifications are listed right after it, so it need not name them. */
  listed?: boolean;
}

/** What a worker has put forward, what that has passed, and why a person had to take its review over. */
export function Submission({ card, listed }: SubmissionProps) {
  const takenOver = card.status === "review" && card.review !== true && card.waitingOn?.text;
  return (
    <>
      {takenOver && (
        <div className="border-amber border-l-2 pl-2.5">
          <Clamp short>
            <Prose>{takenOver}</Prose>
          </Clamp>
        </div>
      )}
      {awaitsChoice(card) && <Choice card={card} />}
      {card.handoff && !awaitsChoice(card) && (
        <>
          <HandoffView handoff={card.handoff} cardId={card.id} />
          {!(listed && card.trust === "verified") && <Passed card={card} />}
        </>
      )}
    </>
  );
}
