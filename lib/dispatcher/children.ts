import type { Child } from "../board/briefing";
import { hasEnded } from "../board/card";
import type { Order, Terms } from "../board/delegation";
import { count } from "../board/words";
import { addChildren, termsOf } from "../operations/delegation/add-children";
import { TooManyCards } from "../operations/delegation/bound";
import type { Children } from "../operations/live-job";
import { once } from "../operations/once";
import type { Given } from "../runners/given";
import type { LiveRun } from "./live-run";
import type { Recess } from "./recess";
import type { JobSupplies } from "./supplies";

export class LiveChildren implements Children {
  private known?: Terms;

  constructor(
    private readonly live: LiveRun,
    private readonly supplies: JobSupplies,
    private readonly recess: Recess,
    private readonly given: Given,
    briefed: Child[],
  ) {
    given.take(briefed, markOf);
  }

  get terms(): Terms {
    this.known ??= termsOf(this.live.run, this.supplies.store);
    return this.known;
  }

  async add(order: Order, idempotencyKey?: string): Promise<string> {
    const { run } = this.live;
    const { change, config } = this.supplies;
    try {
      const batchId = await change({ role: "run", name: run.id }, (tx) =>
        once(tx, idempotencyKey, ["delegate", order], () => addChildren(tx, run, order, config.current)),
      );
      // A batch that an earlier run made is owed to this one, whatever its briefing held.
      for (const child of this.list(batchId)) this.given.forget(markOf(child));
      return batchId;
    } catch (error) {
      if (error instanceof TooManyCards) this.live.stop({ kind: "blocked", on: "attention", question: error.message });
      throw error;
    }
  }

  list(batchId?: string): Child[] {
    const { handoffs } = this.supplies.store;
    return batchId ? handoffs.ofBatch(batchId) : handoffs.childrenOf(this.live.run.cardId);
  }

  areOutstanding(): boolean {
    return this.list().some((child) => !hasEnded(child.status) || !this.given.has(markOf(child)));
  }

  take(among = this.list()): Child[] {
    const ended = among.filter(({ status }) => hasEnded(status));
    return this.given.take(ended, markOf);
  }

  waitFor(among = this.list(), patience?: AbortSignal): Promise<void> {
    const open = among.filter(({ status }) => !hasEnded(status)).map(({ id }) => id);
    return this.recess.until(open, "children", `Waiting for ${count(open.length, "delegated card")}`, patience);
  }

  isWaiting(): boolean {
    return this.recess.isOpen();
  }
}

/** A child that a person retries has a new result, which is news again. */
function markOf({ id, endedAt }: Child): string {
  return `${id}@${endedAt}`;
}
