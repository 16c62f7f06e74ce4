import { ChevronRight } from "lucide-react";
import { useEffect, useMemo, useRef } from "react";
import type { CardStatus } from "@/lib/board/card";
import type { CardView, SwarmResult } from "@/lib/contract/views";
import { PhaseTile, type Tally } from "./phase-tile";

export function PhaseStrip({ swarm: { phases, cards, status } }: { swarm: SwarmResult }) {
  const tallies = useMemo(() => tallyByPhase(cards), [cards]);

  // A long strip scrolls, and follows the work along.
  const strip = useRef<HTMLOListElement>(null);
  const current = phases.findIndex((phase) => phase.status !== "done");
  useEffect(() => {
    strip.current?.children[current]?.scrollIntoView({ inline: "center", block: "nearest" });
  }, [current]);

  return (
    <ol ref={strip} aria-label="Phases" className="-m-1 flex overflow-x-auto p-1">
      {phases.map((phase, index) => (
        <li key={phase.id} className="flex flex-1 items-center">
          {index > 0 && <ChevronRight className="mx-1 text-faint" />}
          <PhaseTile phase={phase} tally={tallies.get(phase.name) ?? new Map()} approvable={status !== "cancelled"} />
        </li>
      ))}
    </ol>
  );
}

function tallyByPhase(cards: CardView[]): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const { phase, status } of cards) {
    const tally = tallies.get(phase) ?? new Map<CardStatus, number>();
    tallies.set(phase, tally.set(status, (tally.get(status) ?? 0) + 1));
  }
  return tallies;
}
