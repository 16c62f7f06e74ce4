import { ModeGlyph } from "@/components/swarm/mode-glyph";
import type { CardView, PhaseView } from "@/lib/contract/views";
import { tallyOf } from "./rows";

export function PhaseHeading({ phase, cards }: { phase: PhaseView; cards: CardView[] }) {
  return (
    <div className="pt-4 pb-1.5">
      <div className="flex flex-wrap items-center gap-x-2 border-b px-1 pb-1.5">
        <ModeGlyph mode={phase.mode} />
        <h2 data-entry={phase.id} tabIndex={-1} className="min-w-0 truncate rounded font-semibold text-lg">
          {phase.name}
        </h2>
        <p className="text-faint text-sm">{tallyOf(cards)}</p>
      </div>
    </div>
  );
}
