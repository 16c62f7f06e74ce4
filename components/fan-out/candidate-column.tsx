import clsx from "clsx";
import { Clock, Coins, Cpu } from "lucide-react";
import { HandoffView } from "@/components/card/handoff-view";
import { useCardDiff, useWaitingCard } from "@/components/data/changes";
import { Totals } from "@/components/diff/figures";
import { useReading } from "@/components/diff/use-reading";
import { FlagList } from "@/components/flags/flag-list";
import { CardTime, isTimed } from "@/components/status/card-time";
import { shownStatus } from "@/components/status/looks";
import { ModelName } from "@/components/status/model-name";
import { ProfileChip } from "@/components/status/profile-chip";
import { StatusBadge } from "@/components/status/status";
import { Passed } from "@/components/status/trust";
import { describeBriefly } from "@/components/status/usage";
import { Figure } from "@/components/ui/chip";
import { Clamp } from "@/components/ui/clamp";
import { printable } from "@/components/ui/text";
import { placingOf, titleOf } from "@/lib/contract/fan-out";
import type { CardDetail, CardView } from "@/lib/contract/views";
import { ChooseButton } from "./contest-actions";
import { ShortDiff } from "./short-diff";

interface ColumnProps {
  card: CardView;
  parent: CardDetail;
  inGit: boolean;
}

/** Its three parts are rows of the comparison's grid, so that the diffs begin at one height. */
export function CandidateColumn({ card, parent, inGit }: ColumnProps) {
  const { data: detail } = useWaitingCard(card.id);
  const spent = describeBriefly(card.usage);
  return (
    <section
      aria-label={titleOf(card)}
      className={clsx(
        "min-w-0 overflow-clip rounded-xl border md:row-span-3 md:grid md:grid-cols-1 md:grid-rows-subgrid",
        card.role === "winner" && "border-green/60 ring-3 ring-green/10",
        placingOf(card) === "out" ? "border-line-strong border-dashed bg-well" : "bg-raised shadow-card",
      )}
    >
      <header className="sticky top-0 z-10 space-y-1.5 border-b bg-inherit px-3 py-2.5">
        <div className="flex min-h-7 items-center gap-2">
          <h3 className="shrink-0 font-semibold">{titleOf(card)}</h3>
          <StatusBadge status={shownStatus(card)} />
          <ChooseButton card={card} parent={parent} className="ml-auto" />
        </div>
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <ProfileChip card={card} />
          {inGit && detail && <Size card={detail} />}
          {isTimed(card) && (
            <Figure icon={Clock}>
              <CardTime card={card} />
            </Figure>
          )}
          {card.model && (
            <Figure icon={Cpu}>
              <ModelName model={card.model} fallback={card.fallback} />
            </Figure>
          )}
          {spent && <Figure icon={Coins}>{spent}</Figure>}
        </div>
      </header>
      <div className="space-y-2.5 p-3">{detail && <Account card={detail} />}</div>
      <div>{inGit && detail && <ShortDiff card={detail} />}</div>
    </section>
  );
}

function Size({ card }: { card: CardDetail }) {
  const { data: diff } = useCardDiff(card);
  const { files } = useReading(card.id, diff);
  return diff && <Totals files={files} />;
}

function Account({ card }: { card: CardDetail }) {
  const { handoff, flags, error, waitingOn, verifications } = card;
  const verdict = verifications.findLast(({ kind, passed }) => kind === "review" && passed);
  if (!handoff)
    return (
      <Clamp short>
        <p className="wrap-anywhere whitespace-pre-wrap text-sm text-soft">
          {printable(error ?? waitingOn?.text ?? "It has handed nothing in.")}
        </p>
      </Clamp>
    );
  return (
    <>
      <Passed card={card} />
      {flags.length > 0 && <FlagList flags={flags} />}
      <HandoffView handoff={handoff} cardId={card.id} />
      {card.role === "winner" && verdict?.text && (
        <p className="wrap-anywhere border-green/60 border-l-2 pl-2.5 text-sm text-soft">
          <span className="font-medium">Chosen by {verdict.by}:</span> {printable(verdict.text)}
        </p>
      )}
    </>
  );
}
