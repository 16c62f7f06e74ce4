import { prerequisitesIn, sequencesIn } from "../../lib/contract/flow";
import type { CardView, PhaseView } from "../../lib/contract/views";

/** One card's wait for another, by their ids. */
export interface Link {
  from: string;
  to: string;
  /** It comes from a sequential phase or batch, and no `after` spells it out. */
  implied: boolean;
}

export function linksOf(cards: CardView[], phases: PhaseView[]): Link[] {
  const [prerequisites, sequenceOf] = [prerequisitesIn(cards), sequencesIn(phases)];
  const lasts = new Map<string, string>();
  return cards.flatMap((card) => {
    const links = (prerequisites.get(card.id) ?? []).map(({ id }) => ({ from: id, to: card.id, implied: false }));
    const sequence = sequenceOf(card);
    if (sequence === null) return links;
    const before = lasts.get(sequence);
    lasts.set(sequence, card.id);
    const isImplied = before && !links.some(({ from }) => from === before);
    return isImplied ? [...links, { from: before, to: card.id, implied: true }] : links;
  });
}

export function barrierOf(phase: PhaseView): string {
  return `${phase.id}/barrier`;
}

/** The cards by how long the longest chain of links to each is. No two of one step wait for each other. */
export function stepsOf(ids: string[], links: Link[]): string[][] {
  const nodes = new Map(ids.map((id) => [id, { waits: 0, next: [] as string[] }]));
  for (const { from, to } of links) {
    const [earlier, later] = [nodes.get(from), nodes.get(to)];
    if (!earlier || !later) continue;
    earlier.next.push(to);
    later.waits++;
  }

  const steps: string[][] = [];
  const isFreed = (id: string) => {
    const node = nodes.get(id);
    return node !== undefined && --node.waits === 0;
  };
  let step = ids.filter((id) => nodes.get(id)?.waits === 0);
  while (step.length > 0) {
    steps.push(step);
    step = step.flatMap((id) => nodes.get(id)?.next.filter(isFreed) ?? []);
  }
  const stuck = ids.filter((id) => nodes.get(id)?.waits);
  return stuck.length > 0 ? [...steps, stuck] : steps;
}
