import { ArrowRight, Hourglass } from "lucide-react";
import { AnswerBox } from "@/components/actions/answer-box";
import { ActionButton } from "@/components/actions/perform";
import { approval } from "@/components/actions/swarm-actions";
import { useActivity } from "@/components/data/pushed";
import { openCard } from "@/components/navigation/params";
import { LOOKS } from "@/components/status/looks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Prose } from "@/components/ui/prose";
import { printable } from "@/components/ui/text";
import type { CardDetail } from "@/lib/contract/views";
import { HandoffView } from "./handoff-view";

/** Where the card stands, which is what a person opened it to learn. */
export function Outcome({ card }: { card: CardDetail }) {
  const { icon, tone } = LOOKS[card.status];
  const { heading, body } = outcomeOf(card);
  return (
    <Callout
      role="region"
      aria-label={heading}
      tone={tone}
      icon={card.status === "queued" ? Hourglass : icon}
      heading={heading}
    >
      {body}
    </Callout>
  );
}

function outcomeOf(card: CardDetail) {
  switch (card.status) {
    case "draft":
      return { heading: "Draft", body: <p>It will not start until it is queued.</p> };
    case "queued":
      return { heading: "Waiting", body: <Waiting card={card} /> };
    case "running":
      return { heading: "Now", body: <Activity card={card} /> };
    case "blocked":
      return { heading: "Question", body: <Question card={card} /> };
    case "review":
    case "done":
      return { heading: "Handoff", body: card.handoff && <HandoffView handoff={card.handoff} /> };
    case "failed":
      return { heading: "Error", body: <p className="whitespace-pre-wrap">{printable(card.error ?? "")}</p> };
    case "cancelled":
      return { heading: "Cancelled", body: card.error };
  }
}

function Waiting({ card: { id, waitingOn } }: { card: CardDetail }) {
  if (!waitingOn) return null;
  const { text, cardId, phaseId, kind, until } = waitingOn;
  return (
    <>
      <p>{text}</p>
      {until && <p className="text-faint text-sm">Until {new Date(until).toLocaleTimeString()}</p>}
      {cardId && cardId !== id && (
        <Button icon={ArrowRight} onClick={() => openCard(cardId)}>
          Open the card that holds it up
        </Button>
      )}
      {phaseId && kind === "approval" && (
        <ActionButton action={approval({ id: phaseId, name: "the phase" })} variant="primary" />
      )}
    </>
  );
}

function Activity({ card }: { card: CardDetail }) {
  return <p className="truncate font-mono text-sm">{useActivity(card) || "No output yet"}</p>;
}

function Question({ card }: { card: CardDetail }) {
  return (
    <>
      <Prose>{card.waitingOn?.text ?? ""}</Prose>
      <AnswerBox cardId={card.id} />
    </>
  );
}
