import type { ReactNode } from "react";
import type { Action } from "@/components/actions/action";
import { waking } from "@/components/actions/agent-actions";
import { tryingNow } from "@/components/actions/card-actions";
import { ActionButton } from "@/components/actions/perform";
import { retrial } from "@/components/actions/retrial";
import { reviewActions } from "@/components/actions/review-actions";
import { PermissionButtons, Unblock, unblockingOf } from "@/components/actions/unblock";
import type { May } from "@/components/data/me";
import { CompareButton } from "@/components/fan-out/compare-button";
import { awaitsAcceptance } from "@/components/status/flags";
import { type Block, blockOfCard, NEED_LOOKS } from "@/components/status/needs";
import { Button } from "@/components/ui/button";
import { Popover } from "@/components/ui/popover";
import { awaitsChoice } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";
import { fitsOnCard } from "./live-line";

const OPENERS = { question: "Answer…", permission: "Review…", budget: "Raise…", conflict: "Resolve…" };

/** The buttons at the foot of a card that waits for a person. Null if there are none for this one. */
export function remedyFor(card: CardView, may: May): ReactNode {
  const offer = (action: Action) => (may(action.verb.name) ? <ActionButton action={action} /> : null);
  const resting = card.waitingOn?.profile;
  if (resting && resting === card.profile) return offer(waking(resting));
  if (awaitsChoice(card)) return <CompareButton id={card.id} />;
  if (card.status === "review" || awaitsAcceptance(card)) return offer(reviewActions(card.id).review);
  if (card.waitingOn?.kind === "deferred") return offer(tryingNow(card.id));
  const block = blockOfCard(card);
  if (!block || !may(unblockingOf(block))) return null;
  if (block.kind === "attention") return offer(retrial(card.id));
  // Nobody should allow what they could not read to its end.
  if (block.kind === "permission" && fitsOnCard(block.text))
    return <PermissionButtons cardId={card.id} action={block.text} />;
  return <Opener block={block} label={OPENERS[block.kind]} />;
}

function Opener({ block, label }: { block: Block; label: string }) {
  const look = NEED_LOOKS[block.kind];
  return (
    <Popover label={look.label} trigger={<Button icon={look.icon}>{label}</Button>}>
      {() => <Unblock block={block} />}
    </Popover>
  );
}
