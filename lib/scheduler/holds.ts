import { hasEnded } from "../board/card";
import { overlap } from "../board/owns";
import { type CardNode, type Hold, rootOf, type SwarmNode } from "./nodes";

/**
 * What other cards do to keep a due card from starting: they own its files, one is resolving a conflict, or too many
 * await review. A held card is parked under what holds it, so it costs nothing until that changes.
 */
export class Holds {
  private readonly owners = new Map<CardNode, Set<CardNode>>();
  private readonly resolvers = new Map<CardNode, Set<CardNode>>();
  private readonly inReview = new Set<CardNode>();
  private readonly behindReviews = new Set<CardNode>();

  constructor(private readonly reviewLimit: () => number | null) {}

  on(node: CardNode): Hold | undefined {
    const limit = this.reviewLimit();
    if (limit !== null && this.inReview.size >= limit && addsToReviews(node)) return { kind: "reviews", limit };
    const { owns, step, conflict } = node.card;
    if (step !== "work") return undefined;
    // Two resolutions made side by side would only conflict with each other.
    for (const by of conflict === "sent_back" && !node.live ? this.resolvers.keys() : []) {
      if (by.swarm === node.swarm && targetOf(by) === targetOf(node)) return { kind: "conflict_turn", by };
    }
    if (!owns) return undefined;
    for (const by of this.owners.keys()) {
      if (by !== node && !areRivals(by, node) && shareFiles(by, node) && overlap(owns, by.card.owns ?? []))
        return { kind: "owns", by };
    }
    return undefined;
  }

  park(node: CardNode, hold: Hold): void {
    if (hold.kind === "reviews") this.behindReviews.add(node);
    else (hold.kind === "owns" ? this.owners : this.resolvers).get(hold.by)?.add(node);
  }

  /** Takes in a card as it is now, and returns the parked cards that it may have freed. */
  note(node: CardNode): CardNode[] {
    const { status, owns, conflict } = node.card;
    const isKnown = this.inReview.has(node) || this.owners.has(node) || this.resolvers.has(node);
    if (!isKnown && status !== "review" && owns === null && conflict === null) return [];
    const freed = [];
    if (node.card.status === "review") this.inReview.add(node);
    else if (this.inReview.delete(node)) freed.push(this.recountReviews());

    freed.push(setHolder(this.owners, node, isOwner(node, this.owners.has(node))));
    freed.push(setHolder(this.resolvers, node, node.card.conflict === "sent_back" && node.live && !node.awaits));
    return freed.flat();
  }

  /** Lets go of a swarm's cards, and returns the parked cards that they may have held. */
  forget(swarm: SwarmNode): CardNode[] {
    const freed = [];
    for (const holders of [this.owners, this.resolvers])
      for (const [holder, parked] of holders) {
        for (const node of parked) if (node.swarm === swarm) parked.delete(node);
        if (holder.swarm === swarm) freed.push(setHolder(holders, holder, false));
      }
    for (const node of this.behindReviews) if (node.swarm === swarm) this.behindReviews.delete(node);
    for (const node of this.inReview)
      if (node.swarm === swarm && this.inReview.delete(node)) freed.push(this.recountReviews());
    return freed.flat();
  }

  recountReviews(): CardNode[] {
    const parked = [...this.behindReviews];
    this.behindReviews.clear();
    return parked;
  }
}

/** Returns the cards that it no longer holds. */
function setHolder(holders: Map<CardNode, Set<CardNode>>, node: CardNode, holds: boolean): CardNode[] {
  const parked = holders.get(node);
  if (holds && !parked) holders.set(node, new Set());
  if (holds || !parked) return [];
  holders.delete(node);
  return [...parked];
}

/** Rework and children are exempt: both finish something that is already under way. */
function addsToReviews({ card, parent, live }: CardNode): boolean {
  return (
    card.review === true &&
    card.step === "work" &&
    card.rounds + card.failures === 0 &&
    (!parent || card.role === "item") &&
    !live
  );
}

/** Files stay owned until their changes have landed, or the next card would start without them. */
function isOwner(node: CardNode, wasOwner: boolean): boolean {
  const { card, live, awaits } = node;
  if (card.owns === null) return false;
  if (card.step !== "work" && !hasEnded(card.status)) return true;
  if (card.bestOf !== null) return live;
  // Files that were released come back only with a slot, or two waiting cards could each hold up the other.
  return live && (awaits === null || (wasOwner && !releasesFiles(node)));
}

/** A parent and its children share files, so whichever waits must let the other work. */
function releasesFiles({ children, parent, awaits }: CardNode): boolean {
  return children.some(({ card }) => !hasEnded(card.status)) || Boolean(parent && awaits?.includes(parent));
}

function shareFiles({ swarm: { swarm: one } }: CardNode, { swarm: { swarm: other } }: CardNode): boolean {
  return one.id === other.id || (one.workspace === "dir" && other.workspace === "dir" && one.dir === other.dir);
}

/** A card with `bestOf` owns the files for all its candidates, of which at most one will be merged. */
function areRivals(one: CardNode, other: CardNode): boolean {
  const root = rootOf(one);
  const sideOf = (node: CardNode): CardNode => (node.parent && node.parent !== root ? sideOf(node.parent) : node);
  return root.card.bestOf !== null && root === rootOf(other) && sideOf(one) !== sideOf(other);
}

/** The parent whose branch its work goes onto, if that is not the swarm's. */
function targetOf({ card, parent }: CardNode): CardNode | undefined {
  return card.role === null ? parent : undefined;
}
