import type { RunWait } from "../board/ledger";
import { Refusal } from "../board/refusal";
import type { LiveRun } from "./live-run";
import type { RunServices } from "./run-services";
import type { ToolTurns } from "./tool-turns";

/**
 * A run's time out of its slot. What it waits for is on record, so the commit that ends the last of those cards can
 * hand the slot back before any new card takes it.
 */
export class Suspension {
  /** A command may wait in several calls at once. It is out of its slot for as long as any of them lasts. */
  private readonly waits = new Set<string[]>();

  constructor(
    private readonly live: LiveRun,
    private readonly services: RunServices,
    private readonly tools: ToolTurns,
  ) {}

  isOpen(): boolean {
    return this.waits.size > 0;
  }

  /** Resolves, with the slot back, once the cards have ended or `stopWaiting` has fired. Rejects if the run is stopped. */
  async until(cardIds: string[], cause: RunWait, reason: string, stopWaiting?: AbortSignal): Promise<void> {
    const { live } = this;
    if (cardIds.length > 0 && !stopWaiting?.aborted)
      await live.whileWaiting(cause, reason, this.stepOut(cardIds, stopWaiting));
    else if (!this.isOpen() && !this.hasSlot())
      await live.whileWaiting("slot", "Waiting for a free worker", this.stepIn());
    if (live.isStopped) throw new Refusal("wrong_state", "This run has been stopped, so stop working on it.");
  }

  private async stepOut(cardIds: string[], stopWaiting?: AbortSignal): Promise<void> {
    const { changed, signal } = this.live;
    this.waits.add(cardIds);
    this.tools.stepOut();
    this.live.remote?.site.stepOut();
    await this.putOnRecord();
    // Each card is read until it has ended and no longer, or a thousand children would take a million readings.
    const open = cardIds.toReversed();
    const areOver = () => {
      while (open.length > 0 && this.haveEnded(open.slice(-1))) open.pop();
      return open.length === 0;
    };
    await changed.until(areOver, stopWaiting ? AbortSignal.any([signal, stopWaiting]) : signal);
    this.waits.delete(cardIds);
    await this.putOnRecord();
    await this.stepIn();
  }

  private async stepIn(): Promise<void> {
    const { changed, signal, remote } = this.live;
    await changed.until(() => this.isOpen() || this.hasSlot(), signal);
    if (remote && !this.isOpen()) await remote.site.stepIn();
    if (!this.isOpen()) await this.tools.stepIn();
  }

  private putOnRecord(): Promise<void> {
    return this.services.record((tx) => {
      const run = tx.store.runs.get(this.live.run.id);
      const awaits = [...this.waits].flat();
      if (run.awaits !== null || !this.haveEnded(awaits)) tx.stageRun(run, "waiting", awaits);
    });
  }

  private hasSlot(): boolean {
    return this.services.store.runs.get(this.live.run.id).awaits === null;
  }

  private haveEnded(cardIds: string[]): boolean {
    return cardIds.every(this.services.store.cards.isOver);
  }
}
