import type { Semaphore } from "../system/semaphore";
import type { LiveRun } from "./live-run";

interface Call {
  /** Set while it holds a slot. */
  release?: () => void;
  /** Set while it is in line to have one back. */
  comeback?: { wanted: AbortController; over: Promise<void> };
}

/** A run's share of the server's tool slots. */
export class ToolTurns {
  private readonly calls = new Set<Call>();

  constructor(
    private readonly live: LiveRun,
    private readonly slots: Semaphore,
  ) {}

  async take<Result>(work: () => Promise<Result>): Promise<Result> {
    const { live, slots } = this;
    const waits = slots.isFull();
    const slot = slots.acquire(live.signal);
    const call = {
      release: await (waits ? live.whileWaiting("tool_limit", "Waiting for a free tool slot", slot) : slot),
    };
    const end = live.timeTool();
    this.calls.add(call);
    return work().finally(() => {
      end();
      this.calls.delete(call);
      vacate(call);
    });
  }

  /** A shell may wait for cards that need its slot. Nothing tells which call is waiting, so all give theirs up. */
  stepOut(): void {
    for (const call of this.calls) vacate(call);
  }

  /** One slot serves them all: two runs that each held one and wanted another could wait for ever. */
  async stepIn(): Promise<void> {
    const calls = [...this.calls];
    const [call] = calls;
    if (!call || calls.some(({ release }) => release)) return;
    if (!call.comeback) {
      const wanted = new AbortController();
      const signal = AbortSignal.any([this.live.signal, wanted.signal]);
      const keep = (release: () => void) => {
        if (signal.aborted) release();
        else call.release = release;
      };
      call.comeback = { wanted, over: this.slots.acquire(signal).then(keep, () => {}) };
    }
    await call.comeback.over;
  }
}

function vacate(call: Call): void {
  call.comeback?.wanted.abort();
  call.release?.();
  call.comeback = undefined;
  call.release = undefined;
}
