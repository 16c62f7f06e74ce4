import { ChevronRight } from "lucide-react";
import { useEffect, useRef } from "react";
import type { SwarmResult } from "@/lib/contract/views";
import { PhaseTile } from "./phase-tile";

export function PhaseStrip({ swarm: { phases, cards, status } }: { swarm: SwarmResult }) {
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
          {index > 0 && <ChevronRight className="mx-0.5 text-faint" />}
          <PhaseTile
            phase={phase}
            cards={cards.filter((card) => card.phase === phase.name)}
            approvable={status !== "cancelled"}
          />
        </li>
      ))}
    </ol>
  );
}
