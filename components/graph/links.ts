import type { CardView, PhaseView } from "@/lib/contract/views";

/** One card's wait for another, by their ids. */
export interface Link {
  from: string;
  to: string;
  /** It comes from a sequential phase, and no `after` spells it out. */
  implied: boolean;
}

export function linksOf(cards: CardView[], phases: PhaseView[]): Link[] {
  const sequential = new Set(phases.filter(({ mode }) => mode === "sequential").map(({ name }) => name));
  const lastOfPhase = new Map<string, string>();
  // Children name only their siblings. A key that is used again means the newest so far, or else the first to come.
  const named = new Map(cards.toReversed().map(({ id, parentId, key }) => [`${parentId}/${key}`, id]));

  return cards.flatMap(({ id, key, parentId, phase, after }) => {
    const earlier = after.flatMap((each) => named.get(`${parentId}/${each}`) ?? []).filter((from) => from !== id);
    const links = earlier.map((from) => ({ from, to: id, implied: false }));
    named.set(`${parentId}/${key}`, id);
    if (parentId !== null || !sequential.has(phase)) return links;
    const before = lastOfPhase.get(phase);
    lastOfPhase.set(phase, id);
    return before && !earlier.includes(before) ? [...links, { from: before, to: id, implied: true }] : links;
  });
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
