import { setImmediate as nextTurn } from "node:timers/promises";
import { type Clock, withTimeout } from "../system/clock";
import { Signal } from "../system/signal";
import type { Demand } from "./roster";

interface DeliveriesOptions {
  clock: Clock;
  /** How many more runs each machine can take, of those that can take any. */
  rooms(demand: Demand): number[];
  send(runIds: string[], demand: Demand): Promise<void>;
}

/** Sends a run, with those that it travels with. Called again, it sends the same delivery. */
type Send = () => Promise<void>;

interface Waiter {
  runId: string;
  /** Fires when the run has been claimed, or is no longer wanted. */
  over: AbortSignal;
  resolve(send: Send): void;
}

/** A delivery that nobody claims holds up the next for no longer than this. */
const LONGEST_WAIT_MS = 1000;

/**
 * A workflow costs Temporal more than a run costs Muster, so runs share one as writes share a commit. A run goes at once if
 * none like it is on its way, and otherwise with all that have gathered by the time that those are claimed.
 */
export class Deliveries {
  /** By demand, since a machine's token allows all such runs or none. */
  private readonly lines = new Map<string, Waiter[]>();

  constructor(private readonly options: DeliveriesOptions) {}

  /** Resolves when it is the run's turn. */
  join(runId: string, demand: Demand, over: AbortSignal): Promise<Send> {
    const key = JSON.stringify([demand.queue, demand.profile, demand.board]);
    const line = this.lines.get(key) ?? this.open(key, demand);
    return new Promise((resolve) => line.push({ runId, over, resolve }));
  }

  private open(key: string, demand: Demand): Waiter[] {
    const line: Waiter[] = [];
    this.lines.set(key, line);
    void this.serve(key, line, demand);
    return line;
  }

  private async serve(key: string, line: Waiter[], demand: Demand): Promise<void> {
    const { clock, rooms } = this.options;
    for (await nextTurn(); line.length > 0; await nextTurn()) {
      const round = line.splice(0);
      for (const share of divide(round, rooms(demand))) this.dispatch(share, demand);
      await Promise.all(
        round.map(({ over }) => withTimeout(clock, LONGEST_WAIT_MS, [over], (stop) => new Signal().next(stop))),
      );
    }
    this.lines.delete(key);
  }

  private dispatch(share: Waiter[], demand: Demand): void {
    const runIds = share.map(({ runId }) => runId);
    let sending: Promise<void> | undefined;
    const send = () => {
      sending ??= this.options.send(runIds, demand).finally(() => {
        sending = undefined;
      });
      return sending;
    };
    for (const { resolve } of share) resolve(send);
  }
}

/** Temporal chooses the machine, so each share must fit on any, and there must be enough of them to go round. */
function divide<Item>(items: Item[], rooms: number[]): Item[][] {
  const size = Math.min(Math.ceil(items.length / Math.max(1, rooms.length)), ...rooms);
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
