import type { PlannedPhase } from "../board/plan";
import type { Fault } from "../board/refusal";
import { describeCycle, describeImpliedWait } from "./cycle-words";
import type { Layout, PlacedCard } from "./layout";

/** A card, or the moment that a phase opens. One vertex for each phase saves an edge between every pair of cards. */
type Vertex = PlacedCard | Opening;

interface Opening {
  position: number;
  phase: PlannedPhase & { name: string };
}

const MOST_REPORTED = 20;

/** Finds the cycles among `after`, the order of sequential phases and the order of the phases themselves. */
export function findCycles(layout: Layout): Fault[] {
  if (pointsOnlyBack(layout)) return [];
  const waitsFor = waitingIn(layout);
  const faults: Fault[] = [];
  const finished = new Set<Vertex>();
  // An explicit stack, because a chain of cards may be deeper than the call stack.
  const path: { vertex: Vertex; rest: Iterator<Vertex> }[] = [];
  const depthOf = new Map<Vertex, number>();
  const enter = (vertex: Vertex) => {
    depthOf.set(vertex, path.length);
    path.push({ vertex, rest: waitsFor(vertex) });
  };

  for (const card of layout.cards) {
    if (!finished.has(card)) enter(card);
    for (let top = path.at(-1); top && faults.length < MOST_REPORTED; top = path.at(-1)) {
      const next = top.rest.next();
      if (next.done) {
        finished.add(top.vertex);
        depthOf.delete(top.vertex);
        path.pop();
      } else if (depthOf.has(next.value)) {
        const cycle = path.slice(depthOf.get(next.value)).map(({ vertex }) => vertex);
        faults.push(...describe(cycle, layout));
      } else if (!finished.has(next.value)) enter(next.value);
    }
  }
  return faults;
}

/** Sequences and barriers go with the written order, so a cycle needs a card that names itself or a later one. */
function pointsOnlyBack({ cards, byKey }: Layout): boolean {
  const isBefore = (one: PlacedCard | undefined, other: PlacedCard) =>
    !one || (one.phase - other.phase || one.index - other.index) < 0;
  return cards.every((card) => card.after.every((key) => isBefore(byKey.get(key), card)));
}

function waitingIn({ phases, byKey }: Layout): (vertex: Vertex) => Generator<Vertex> {
  const openings = phases.map((phase, position): Opening => ({ position, phase }));
  return function* (vertex) {
    if (isCard(vertex)) {
      for (const key of vertex.after) {
        const earlier = byKey.get(key);
        if (earlier) yield earlier;
      }
      const phase = phases[vertex.phase];
      if (phase?.mode === "sequential" && vertex.index > 0) yield* phase.cards.slice(vertex.index - 1, vertex.index);
      yield* openings.slice(vertex.phase, vertex.phase + 1);
    } else if (vertex.position > 0) {
      // A barrier waits for the cards back to the barrier before it, which itself waits for the rest.
      for (let earlier = vertex.position - 1; vertex.phase.barrier !== false && earlier >= 0; earlier--) {
        yield* phases[earlier]?.cards ?? [];
        if (phases[earlier]?.barrier !== false) break;
      }
      yield* openings.slice(vertex.position - 1, vertex.position);
    }
  };
}

/** In `cycle`, each vertex waits for the next, and the last for the first. */
function describe(cycle: Vertex[], { phases }: Layout): Fault[] {
  const cards = cycle.filter(isCard);
  const links = cards.map((card, index) => ({ card, earlier: cards[(index + 1) % cards.length] ?? card }));
  const written = links.find(({ card, earlier }) => card.after.includes(earlier.key));
  const implied = links.find(({ card, earlier }) => !card.after.includes(earlier.key));
  if (!written) return [];
  const path = [...written.card.path, "after"];
  if (cards.length === 1) return [{ path, message: `${written.card.key} waits for itself. Remove it from "after".` }];

  const keys = [...cards, ...cards.slice(0, 1)].map(({ key }) => key).reverse();
  const shown = `${describeCycle(keys)} is a cycle`;
  if (!implied) return [{ path, message: `${shown}. Remove one of these dependencies.` }];

  const placeOf = ({ key, phase }: PlacedCard) => ({ key, phase: phases[phase]?.name });
  const why = describeImpliedWait(placeOf(implied.card), placeOf(implied.earlier));
  return [{ path, message: `${shown}: ${why}. Remove the dependency, or move one of the cards.` }];
}

function isCard(vertex: Vertex): vertex is PlacedCard {
  return "key" in vertex;
}
