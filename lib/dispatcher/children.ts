import type { Child } from "../board/briefing";
import { hasEnded } from "../board/card";
import type { DelegationRequest, Terms } from "../board/delegation";
import { count } from "../board/words";
import { addChildren, termsOf } from "../operations/delegation/add-children";
import { TooManyCards } from "../operations/delegation/bound";
import type { Children } from "../operations/live-job";
import { once } from "../operations/once";
import type { Delivered } from "../runners/delivered";
import type { LiveRun } from "./live-run";
import type { RunServices } from "./run-services";
import type { Suspension } from "./suspension";

export class LiveChildren implements Children {
  private known?: Terms;
  /** Only this run can give its card children, so most runs need never ask the store. */
  private hasNone: boolean;

  /** `briefed` is absent if the card may have children that the briefing leaves out. */
  constructor(
    private readonly live: LiveRun,
    private readonly services: RunServices,
    private readonly suspension: Suspension,
    private readonly delivered: Delivered,
    briefed: Child[] | undefined,
  ) {
    delivered.take(briefed ?? [], markOf);
    this.hasNone = briefed?.length === 0;
  }

  get terms(): Terms {
    this.known ??= termsOf(this.live.run, this.services.store);
    return this.known;
  }

  async add(order: DelegationRequest, idempotencyKey?: string): Promise<string> {
    const { run } = this.live;
    const { change, config } = this.services;
    this.hasNone = false;
    try {
      const batchId = await change({ role: "run", name: run.id }, (tx) =>
        once(tx, idempotencyKey, ["delegate", order], () => addChildren(tx, run, order, config.current)),
      );
      // A batch that an earlier run made is owed to this one, whatever its briefing held.
      for (const child of this.list(batchId)) this.delivered.forget(markOf(child));
      return batchId;
    } catch (error) {
      if (error instanceof TooManyCards) this.live.stop({ kind: "blocked", on: "attention", question: error.message });
      throw error;
    }
  }

  list(batchId?: string): Child[] {
    const { handoffs } = this.services.store;
    // A card's children are none of its reviewer's doing, and a judge must not learn whose each result is.
    if (this.hasNone || this.live.run.purpose === "review") return [];
    return batchId ? handoffs.ofBatch(batchId) : handoffs.childrenOf(this.live.run.cardId);
  }

  areOutstanding(): boolean {
    return this.list().some((child) => !hasEnded(child.status) || !this.delivered.has(markOf(child)));
  }

  take(among = this.list()): Child[] {
    const ended = among.filter(({ status }) => hasEnded(status));
    return this.delivered.take(ended, markOf);
  }

  waitFor(among = this.list(), stopWaiting?: AbortSignal): Promise<void> {
    const open = among.filter(({ status }) => !hasEnded(status)).map(({ id }) => id);
    return this.suspension.until(open, "children", `Waiting for ${count(open.length, "child card")}`, stopWaiting);
  }

  isWaiting(): boolean {
    return this.suspension.isOpen();
  }
}

/** A child that a person retries has a new result, which is news again. */
function markOf({ id, endedAt }: Child): string {
  return `${id}@${endedAt}`;
}
