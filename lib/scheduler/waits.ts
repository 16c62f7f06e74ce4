import { type CardNode, isOpen, type PhaseNode } from "./nodes";

/** A card, or the opening of a phase. One vertex for each phase saves an edge between every pair of cards. */
type Vertex = CardNode | PhaseNode;

/**
 * The shortest chain by which one card waits for another, through `after`, sequences and barriers: `awaited` first,
 * `waiter` last. A card that has failed counts, since it may be retried.
 */
export function chainOfWaits(waiter: CardNode, awaited: CardNode): CardNode[] | undefined {
  const reachedFrom = new Map<Vertex, Vertex | undefined>([[waiter, undefined]]);
  for (const vertex of reachedFrom.keys()) {
    if (reachedFrom.has(awaited)) break;
    for (const next of waitsFor(vertex)) if (!reachedFrom.has(next)) reachedFrom.set(next, vertex);
  }
  if (!reachedFrom.has(awaited)) return undefined;
  const chain: CardNode[] = [];
  for (let vertex: Vertex | undefined = awaited; vertex; vertex = reachedFrom.get(vertex)) {
    if ("card" in vertex) chain.push(vertex);
  }
  return chain;
}

function waitsFor(vertex: Vertex): Vertex[] {
  if (!("card" in vertex)) return isOpen(vertex) ? [] : beforeOpening(vertex);
  return vertex.standing === "done" ? [] : [...vertex.after, ...beforeInSequence(vertex), vertex.phase];
}

function beforeInSequence({ phase: { phase, cards }, index }: CardNode): CardNode[] {
  if (phase.mode !== "sequential") return [];
  let previous = index - 1;
  while (cards[previous]?.standing === "done") previous--;
  return previous < 0 ? [] : cards.slice(previous, previous + 1);
}

/** A barrier waits for every earlier card. One further back that is still shut covers those before it. */
function beforeOpening(node: PhaseNode): Vertex[] {
  const earlier = node.swarm.phases.slice(0, node.swarm.phases.indexOf(node));
  const covered = earlier.findLastIndex((other) => other.phase.barrier && !isOpen(other));
  const awaited = node.phase.barrier ? earlier.slice(Math.max(0, covered)) : [];
  return [...awaited.flatMap(({ cards }) => cards), ...earlier.slice(-1)];
}
