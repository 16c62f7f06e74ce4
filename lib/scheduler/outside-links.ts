import type { CardNode } from "./nodes";

/** A loose card's links to cards that the graph does not hold. They are kept for when such a card's swarm is read again. */
export class OutsideLinks {
  private readonly waiters = new Map<string, Set<CardNode>>();
  private readonly awaited = new Map<CardNode, Set<string>>();

  get size(): number {
    return this.waiters.size;
  }

  /** The ids of the cards that are waited for. */
  keys(): Iterable<string> {
    return this.waiters.keys();
  }

  add(waiter: CardNode, afterId: string): void {
    this.waiters.set(afterId, (this.waiters.get(afterId) ?? new Set<CardNode>()).add(waiter));
    this.awaited.set(waiter, (this.awaited.get(waiter) ?? new Set<string>()).add(afterId));
  }

  remove(waiter: CardNode, afterId: string): void {
    const waiters = this.waiters.get(afterId);
    if (waiters?.delete(waiter) && waiters.size === 0) this.waiters.delete(afterId);
  }

  removeAll(waiter: CardNode): void {
    for (const afterId of this.awaited.get(waiter) ?? []) this.remove(waiter, afterId);
    this.awaited.delete(waiter);
  }

  /** Gives the cards that wait for this one, and forgets their links to it. */
  take(afterId: string): Iterable<CardNode> {
    const waiters = this.waiters.get(afterId) ?? [];
    this.waiters.delete(afterId);
    return waiters;
  }
}
