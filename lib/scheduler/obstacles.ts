import { aheadInSequence, awaitedParent, type CardNode, isOpen, type PhaseNode } from "./nodes";
import { duePhase, isComplete, isHeldByLoss } from "./progress";

/** A card, or the opening of a phase. */
type Vertex = CardNode | PhaseNode;

/** What only a person can move: a failed, cancelled, blocked or draft card, one whose profile rests, or a phase at its gate. */
export type Obstacle = Vertex;

/**
 * Finds the root cause of a wait, however far upstream. One finder serves many questions about the same moment: it
 * remembers its answers, so asking about every card of a swarm visits each link once.
 */
export class ObstacleFinder {
  private readonly known = new Map<Vertex, Obstacle | null>();
  private readonly lists = new Map<Vertex, Obstacle[]>();

  above(start: CardNode): Obstacle | undefined {
    // An explicit stack, because a chain of cards may be deeper than the call stack.
    const path: { vertex: Vertex; rest: Iterator<Vertex> }[] = [];
    let found: Obstacle | null = null;
    const enter = (vertex: Vertex) => {
      const answer = isObstacle(vertex) ? vertex : this.known.get(vertex);
      if (answer !== undefined) return answer;
      this.known.set(vertex, null);
      path.push({ vertex, rest: waitsFor(vertex) });
      return null;
    };
    found = enter(start);
    for (let top = path.at(-1); top && !found; top = path.at(-1)) {
      const next = top.rest.next();
      if (next.done) path.pop();
      else found = enter(next.value);
    }
    for (const { vertex } of path) this.known.set(vertex, found);
    return found ?? undefined;
  }

  /** Every root cause. Cards that wait behind just the same one share its list. */
  allAbove(start: CardNode): Obstacle[] {
    const stack: Vertex[] = [start];
    const entered = new Set<Vertex>();
    for (let vertex = stack.at(-1); vertex; vertex = stack.at(-1)) {
      if (isObstacle(vertex) && !this.lists.has(vertex)) this.lists.set(vertex, [vertex]);
      if (this.lists.has(vertex)) stack.pop();
      else if (entered.has(vertex)) this.lists.set(vertex, this.gather(vertex));
      else {
        entered.add(vertex);
        for (const next of waitsFor(vertex)) if (!entered.has(next)) stack.push(next);
      }
    }
    return this.lists.get(start) ?? [];
  }

  private gather(vertex: Vertex): Obstacle[] {
    const lists = [...new Set([...waitsFor(vertex)].map((next) => this.lists.get(next) ?? []))];
    const [only = [], ...others] = lists.filter(({ length }) => length > 0);
    return others.length === 0 ? only : [...new Set(lists.flat())];
  }
}

export function isCard(vertex: Vertex): vertex is CardNode {
  return "card" in vertex;
}

function isObstacle(vertex: Vertex): boolean {
  if (isCard(vertex)) return vertex.resting || !["queued", "running", "done"].includes(vertex.card.status);
  return duePhase(vertex.swarm) === vertex;
}

function* waitsFor(vertex: Vertex): Generator<Vertex> {
  if (!isCard(vertex)) return yield* holdsClosed(vertex);
  yield* vertex.awaits?.filter(({ standing }) => standing !== "lost") ?? [];
  if (vertex.hold?.kind === "owns") yield vertex.hold.by;
  if (vertex.card.status !== "queued") return;
  // A failure outlasts every other kind of wait, so it is the one to name.
  yield* vertex.after.filter(({ standing }) => standing === "lost");
  yield* vertex.after;
  const ahead = awaitedParent(vertex) ?? aheadInSequence(vertex);
  if (ahead) yield ahead;
  if (!isOpen(vertex.phase)) yield vertex.phase;
}

function* holdsClosed({ swarm, phase }: PhaseNode): Generator<Vertex> {
  const earlier = swarm.phases.slice(0, phase.position);
  const previous = earlier.at(-1);
  if (previous && !isOpen(previous)) return yield previous;
  for (const node of earlier.filter((other) => !isComplete(other))) {
    if (isHeldByLoss(node)) yield* node.cards.filter(({ standing }) => standing === "lost");
    yield* node.cards.filter(({ standing }) => standing === "active" || standing === "asking");
  }
}
