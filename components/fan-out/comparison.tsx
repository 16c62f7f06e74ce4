import { X } from "lucide-react";
import { Allowed } from "@/components/actions/allowed";
import { useCard } from "@/components/data/cards";
import { useSwarm } from "@/components/data/swarms";
import { FILLING } from "@/components/diff/diff-dialog";
import { VerdictForm } from "@/components/review/verdict-form";
import { Button } from "@/components/ui/button";
import { Modal, ModalTitle } from "@/components/ui/modal";
import { awaitsChoice, placingOf, progressOf } from "@/lib/contract/fan-out";
import type { CardDetail, CardView } from "@/lib/contract/views";
import { CandidateColumn } from "./candidate-column";
import { Shape } from "./shape";
import { useWinner } from "./use-choosing";

/** The candidates of a card with `bestOf`, side by side, or one below another on a phone. */
export function ComparisonDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const { data: card } = useCard(id);
  const { data: swarm } = useSwarm(card?.swarmId ?? null);
  if (!card?.bestOf || !swarm) return null;
  return (
    <Modal onClose={onClose} onInteractOutside={(event) => event.preventDefault()} className={FILLING}>
      <header className="flex h-12 shrink-0 items-center gap-3 border-b pr-2.5 pl-4">
        <ModalTitle className="truncate font-semibold text-lg tracking-tight">{card.title}</ModalTitle>
        <Shape card={card} className="shrink-0" />
        <span className="shrink-0 text-faint text-sm max-sm:hidden">{progressOf(card.children)}</span>
        <Button variant="quiet" icon={X} shortcut="Esc" aria-label="Close" className="ml-auto" onClick={onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div tabIndex={0} className="min-h-0 grow overflow-auto bg-well -outline-offset-2">
        <div className="grid gap-x-3 p-3 md:auto-cols-[minmax(20rem,1fr)] md:grid-flow-col md:grid-rows-[auto_auto_1fr] max-md:gap-y-3">
          {card.children.toSorted(outLast).map((child) => (
            <CandidateColumn key={child.id} card={child} parent={card} inGit={swarm.git !== null} />
          ))}
        </div>
      </div>
      <footer className="shrink-0 border-t px-4 py-3 empty:hidden">
        {awaitsChoice(card) ? (
          <Allowed to="approveCard">
            <VerdictForm card={card} onLook={() => {}} />
          </Allowed>
        ) : (
          <Standing card={card} />
        )}
      </footer>
    </Modal>
  );
}

/** A choice moves no column, so that the next click lands where it was aimed. */
function outLast(one: CardView, other: CardView): number {
  return Number(placingOf(one) === "out") - Number(placingOf(other) === "out");
}

function Standing({ card }: { card: CardDetail }) {
  const { winner, mergedInto } = useWinner(card);
  return (
    <p role="status" className="text-sm text-soft">
      {mergedInto ? `The winner is merged into ${mergedInto}, so no other can take its place.` : describe(card, winner)}
    </p>
  );
}

function describe({ status, dropped, review }: CardDetail, winner: CardView | undefined): string {
  if (dropped) return "The card was dropped, and none of these will be merged.";
  if (winner && status === "done") return "Only the winner’s work is used. Until the merge, you can swap in another.";
  if (winner) return status === "running" || status === "queued" ? "The winner is on its way to the branch." : "";
  if (status !== "running" && status !== "queued") return "No candidate has been chosen.";
  const choice = review === true ? "you choose" : review ? `${review} chooses` : "the smallest passing change wins";
  return `Once they have all ended, ${choice}.`;
}
