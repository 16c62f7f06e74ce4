import { groupBy } from "../../board/lists";
import type { Plan } from "../../board/plan";
import type { Shape } from "../../board/template";
import { layOut, type PlacedCard, type PlacedPhase } from "../../plan/layout";

/** A template's plan has been checked, so it has no cycle. */
export function shapeOf(plan: Plan): Shape {
  const phases = layOut(plan).phases.map((phase) => ({ name: phase.name, steps: stepsOf(phase) }));
  return { phases, peers: plan.topology === "hybrid" };
}

function stepsOf({ mode, cards }: PlacedPhase): Shape["phases"][number]["steps"] {
  const steps = mode === "sequential" ? cards.map((card) => [card]) : inWaves(cards);
  return steps.map((step) => ({ cards: step.length, grows: step.some(({ each }) => each !== undefined) }));
}

/** Each wave holds the cards that wait only for earlier ones. */
function inWaves(cards: PlacedCard[]): PlacedCard[][] {
  const keys = new Set(cards.map(({ key }) => key));
  const edges = cards.flatMap((card) => card.after.filter((key) => keys.has(key)).map((key) => ({ card, key })));
  const [into, outOf] = [groupBy(edges, ({ card }) => card), groupBy(edges, ({ key }) => key)];
  const awaited = new Map(cards.map((card) => [card, into.get(card)?.length ?? 0]));
  const waves: PlacedCard[][] = [];
  for (let wave = cards.filter((card) => !into.has(card)); wave.length > 0; ) {
    waves.push(wave);
    wave = wave
      .flatMap(({ key }) => outOf.get(key) ?? [])
      .flatMap(({ card }) => {
        awaited.set(card, (awaited.get(card) ?? 0) - 1);
        return awaited.get(card) === 0 ? card : [];
      });
  }
  return waves;
}
