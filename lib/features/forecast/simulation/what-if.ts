import type { Edit } from "../../../board/forecast";
import { type Simulation, type Situation, simulate } from "./simulate";

/** About two seconds of simulation, which is as long as anyone should wait for a forecast. */
const MOST_CARD_RUNS = 250_000;
/** A change smaller than this share of the time is not worth a word. */
export const TOLERANCE = 0.01;

/** Runs the forecast again under other terms, for as long as that is affordable. */
export class WhatIf {
  /** Set once a question has gone unanswered. */
  gaveUp = false;
  private runsLeft: number;

  constructor(
    readonly situation: Situation,
    readonly baseline: Simulation,
  ) {
    const { cards, dependencies } = situation.graph;
    this.runsLeft = Math.floor(MOST_CARD_RUNS / (1 + cards.length + dependencies.length / 10));
  }

  secondsOf(situation: Situation): number | undefined {
    if (this.runsLeft-- > 0) return simulate(situation).seconds;
    this.gaveUp = true;
    return undefined;
  }

  /** Zero if it is too little to matter. */
  savedBy(situation: Situation): number {
    const saved = this.baseline.seconds - (this.secondsOf(situation) ?? this.baseline.seconds);
    return saved > this.baseline.seconds * TOLERANCE ? saved : 0;
  }

  /** The fewest workers, from `least` to `most`, that do nearly as well as `most`. */
  enough(least: number, most: number, withWorkers: (workers: number) => Situation): number {
    const best = this.secondsOf(withWorkers(most));
    let [low, high] = [least, most];
    while (best !== undefined && low < high) {
      const middle = (low + high) >> 1;
      const seconds = this.secondsOf(withWorkers(middle));
      if (seconds === undefined) break;
      if (seconds <= best * (1 + TOLERANCE)) high = middle;
      else low = middle + 1;
    }
    return high;
  }
}

export function edited({ graph, capacity }: Situation, edits: Edit[]): Situation {
  const ids = new Map(graph.cards.filter(({ parentId }) => parentId === null).map(({ key, id }) => [key, id]));
  const phaseEdits = new Map(edits.map(({ phase, set }) => [phase, set]));
  const own = edits.find(({ phase, card }) => phase === undefined && card === undefined)?.set;
  const links = edits.flatMap(({ card = "", set: { after = [] } }) =>
    after.map((key) => ({ cardId: ids.get(card) ?? "", afterId: ids.get(key) ?? "" })),
  );
  const phases = graph.phases.map((phase) => ({ ...phase, ...phaseEdits.get(phase.name) }));
  const dependencies = graph.dependencies.concat(links);
  return { capacity, graph: { ...graph, swarm: { ...graph.swarm, ...own }, phases, dependencies } };
}

/** With this many workers for both the swarm and the server. */
export function withWorkers({ graph, capacity }: Situation, workers: number): Situation {
  return { graph: { ...graph, swarm: { ...graph.swarm, workers: null } }, capacity: { ...capacity, workers } };
}

/** With nothing but order to hold a card back. */
export function unlimited(situation: Situation): Situation {
  const { graph, capacity } = withWorkers(situation, Number.POSITIVE_INFINITY);
  const phases = graph.phases.map((phase) => ({ ...phase, workers: null }));
  const cards = graph.cards.map((card) => (card.owns ? { ...card, owns: null } : card));
  return { graph: { ...graph, phases, cards }, capacity: { ...capacity, profiles: new Map() } };
}
