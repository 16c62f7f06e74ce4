import { hasEnded } from "../board/card";
import { groupBy } from "../board/lists";
import { hasLost } from "./fan-out";
import type { CardView, PhaseView } from "./views";

/* Works out, from a swarm's view, whose handoffs each card is given. The store's `inputsOf` decides what a card really gets. */

/** `missed`: the receiver started before the sender ended. `never`: it ended without having run. */
export type Passage = "given" | "due" | "missed" | "never";

export class Flow {
  /** A whole phase is one bundle, which its receivers share, so a barrier costs N + M and not N × M. */
  private readonly bundlesTo = new Map<string, CardView[][]>();
  private readonly bundlesFrom = new Map<string, CardView[][]>();
  private readonly receivers = new Map<CardView[], CardView[]>();
  private readonly prerequisites: Map<string, CardView[]>;
  private readonly groups: Map<string, CardView[]>;

  constructor({ phases, cards }: { phases: PhaseView[]; cards: CardView[] }) {
    this.prerequisites = prerequisitesIn(cards);
    this.groups = groupBy(cards, groupOf);
    const before = predecessorsIn(phases, cards);
    const barriers = new Map(
      phases.map(({ name, barrier }, index) => {
        const previous = barrier ? phases[index - 1] : undefined;
        return [name, previous ? this.ofPhase(previous).filter(({ surplus }) => !surplus) : []];
      }),
    );

    for (const card of cards) {
      const named = this.prerequisites.get(card.id) ?? [];
      const inherited = card.role && card.parentId ? (this.bundlesTo.get(card.parentId) ?? []) : [];
      const implied = [(card.parentId === null && barriers.get(card.phase)) || [], before.get(card.id) ?? []];
      this.give(card, [...inherited, ...(named.length > 0 ? [named] : implied)]);
    }
    // Children come last, so that a member does not inherit its siblings.
    for (const card of cards) this.give(card, [this.childrenOf(card).filter(reachesParent)]);
  }

  sourcesOf({ id }: CardView): CardView[] {
    return [...new Set(this.bundlesTo.get(id)?.flat())];
  }

  receiversOf({ id }: CardView): CardView[] {
    return [...new Set(this.bundlesFrom.get(id)?.flatMap((bundle) => this.receivers.get(bundle) ?? []))];
  }

  /** Whether the second names the first in its `after`. */
  isLinked(from: CardView, to: CardView): boolean {
    return this.prerequisites.get(to.id)?.includes(from) ?? false;
  }

  /** The cards of its phase or, for a child, those of its parent. It is among them. */
  siblingsOf(card: CardView): CardView[] {
    return this.groups.get(groupOf(card)) ?? [];
  }

  childrenOf({ id }: CardView): CardView[] {
    return this.groups.get(id) ?? [];
  }

  /** The cards of a phase, without their children. */
  ofPhase({ name }: PhaseView): CardView[] {
    return this.groups.get(name) ?? [];
  }

  /** Returns the cards in written order, except that each comes after the cards that it names. */
  inOrder(cards: CardView[]): CardView[] {
    const unseen = new Set(cards);
    const ordered = new Set<CardView>();
    // A chain of ten thousand would overflow the call stack.
    const pending = cards.toReversed();
    for (let card = pending.pop(); card; card = pending.pop()) {
      if (!unseen.delete(card)) ordered.add(card);
      else pending.push(card, ...(this.prerequisites.get(card.id) ?? []).filter((each) => unseen.has(each)).reverse());
    }
    return [...ordered];
  }

  private give(card: CardView, bundles: CardView[][]): void {
    for (const bundle of bundles.filter(({ length }) => length > 0)) {
      if (!this.receivers.has(bundle)) for (const { id } of bundle) append(this.bundlesFrom, id, bundle);
      append(this.receivers, bundle, card);
      append(this.bundlesTo, card.id, bundle);
    }
  }
}

/** Whether the current result of `from` has reached `to`. The result of a failed or cancelled card is its error. */
export function passageOf(from: CardView, to: CardView): Passage {
  if (to.startedAt === null) return hasEnded(to.status) ? "never" : "due";
  // A parent takes its children's results while it runs, and any other card takes its inputs as it starts.
  const isChild = from.parentId === to.id;
  const deadline = isChild ? (to.endedAt ?? Number.POSITIVE_INFINITY) : to.startedAt;
  const isSettled = hasEnded(from.status) && from.role !== "candidate";
  if (isSettled && (from.endedAt ?? 0) <= deadline) return "given";
  return (isChild ? !hasEnded(to.status) : to.status === "queued") ? "due" : "missed";
}

/** For each card's id, the cards that its `after` names, if any. */
export function prerequisitesIn(cards: CardView[]): Map<string, CardView[]> {
  const prerequisites = new Map<string, CardView[]>();
  // Children name only their siblings. A reused key means the newest card with it so far, or else the first later one.
  for (const siblings of groupBy(cards, ({ parentId }) => parentId).values()) {
    const named = new Map(siblings.toReversed().map((card) => [card.key, card]));
    for (const card of siblings) {
      const earlier = card.after.map((key) => named.get(key) ?? card).filter((each) => each !== card);
      if (earlier.length > 0) prerequisites.set(card.id, earlier);
      named.set(card.key, card);
    }
  }
  return prerequisites;
}

/** For each card, a name for the sequential phase or batch in which it takes its turn, if there is one. */
export function sequencesIn(phases: PhaseView[]): (card: CardView) => string | null {
  const sequential = new Set(phases.filter(({ mode }) => mode === "sequential").map(({ name }) => name));
  return (card) => card.sequence ?? (card.parentId === null && sequential.has(card.phase) ? groupOf(card) : null);
}

/** What it has in common with its siblings. */
export function groupOf({ parentId, phase }: CardView): string {
  return parentId ?? phase;
}

/** A sequence passes over drafts, and a card that has started has also passed over any that was stranded. */
function predecessorsIn(phases: PhaseView[], cards: CardView[]): Map<string, CardView[]> {
  const before = new Map<string, CardView[]>();
  for (const [name, sequence] of groupBy(cards, sequencesIn(phases))) {
    const last: Partial<Record<"written" | "queued" | "begun", CardView>> = {};
    for (const card of name === null ? [] : sequence) {
      const hasBegun = card.startedAt !== null || hasEnded(card.status);
      const previous = hasBegun ? last.begun : card.status === "draft" ? last.written : last.queued;
      if (previous) before.set(card.id, [previous]);
      if (card.surplus) continue;
      last.written = card;
      if (card.status !== "draft") last.queued = card;
      if (hasBegun) last.begun = card;
    }
  }
  return before;
}

function reachesParent(child: CardView): boolean {
  return child.role === null || !(child.surplus || hasLost(child));
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
