import { useEffect, useState } from "react";
import { toast } from "sonner";
import { usePerform } from "@/components/actions/perform";
import { useCardInTurn } from "@/components/data/changes";
import { useMay } from "@/components/data/me";
import { Review } from "@/components/review/review-dialog";
import { awaitsChoice } from "@/lib/contract/fan-out";
import type { SwarmResult } from "@/lib/contract/views";
import { mergeAfterReview } from "./ending";
import { ResultFacts } from "./result-facts";
import type { Stop } from "./stops";
import { usePrintedKeys } from "./use-printed-keys";
import type { Seen } from "./use-seen";
import { WalkBar } from "./walk-bar";

interface WalkProps {
  swarm: SwarmResult;
  stops: Stop[];
  first: Stop;
  seen: Seen;
  onClose: () => void;
}

/** The cards' diffs one after another, and after the last the merge. */
export function Walk({ swarm, stops, first, seen, onClose }: WalkProps) {
  // A verdict changes a card's risk, which must not reorder the cards under the reviewer.
  const [route] = useState(stops);
  const [place, goTo] = useState(route.findIndex(({ card }) => card.id === first.card.id));
  const { id } = (route[place] ?? first).card;
  const card = useCardInTurn(id, route[place + 1]?.card.id);
  const [perform, may] = [usePerform(), useMay()];
  usePrintedKeys();
  // A toast would cover the verdict.
  useEffect(() => void toast.dismiss(), []);
  if (!card) return null;

  const stop = card.id === id ? stops.find((each) => each.card.id === id) : undefined;
  const merge = may("mergeSwarm") ? mergeAfterReview(swarm) : undefined;

  function goOn() {
    if (place < route.length - 1) return goTo(place + 1);
    onClose();
    if (merge) perform(merge);
  }

  function passOn() {
    if (stop) seen.mark(stop, true);
    goOn();
  }

  return (
    <Review
      card={card}
      inGit={swarm.git !== null}
      keyed
      toolbar={
        <WalkBar
          route={route}
          place={place}
          seen={seen}
          end={merge ? "merge" : "finish"}
          isLoading={card.id !== id}
          onGo={(to) => (to > place ? goOn() : goTo(to))}
          onSeen={passOn}
        />
      }
      onGiven={passOn}
      onClose={onClose}
    >
      {stop && !awaitsChoice(stop.card) && <ResultFacts result={stop.result} className="flex flex-wrap" />}
    </Review>
  );
}
