import type { TemporalConfig } from "../../board/config";
import { messageOf, Refusal } from "../../board/refusal";
import { count } from "../../board/words";
import type { OutputOf } from "../../contract";
import { type Client, createClient } from "../../contract/client";
import { withMusterOnPath } from "../../system/card-path";
import { pause, systemClock, withTimeout } from "../../system/clock";
import type { Home } from "../../system/home";
import { newId } from "../../system/ids";
import { plainFetch } from "../../system/plain-fetch";
import { Processes } from "../../system/processes/processes";
import { Signal } from "../../system/signal";
import { CheckoutPool } from "../../workspaces/git/checkout-pool";
import { finishSweeps, sweepAbandoned } from "../../workspaces/git/nested/visits";
import { Receiver } from "../temporal/receiver";
import { BoardConnection } from "./board-connection";
import { leftRuns, tidy } from "./files";
import { type Place, Places } from "./places";
import { Presence } from "./presence";
import { RunLease } from "./run-lease";

interface WorkerOptions {
  board: { url: string; token: string };
  temporal: TemporalConfig;
  name: string;
  queue: string;
  capacity: number;
  home: Home;
  /** Where it keeps its files. No other worker uses it. */
  desk: Home;
  env: NodeJS.ProcessEnv;
  /** Fires when it is to take no more runs, and to stop once it has none. */
  drain: AbortSignal;
  /** Fires when it is to hand back the runs that it still has. */
  quit: AbortSignal;
  log(connection: string): void;
}

const CLAIM_MS = 10_000;
/** How long the board has to stop the runs that are handed back, and to fetch their work. */
const HAND_BACK_MS = 15_000;
const TIDY_EVERY_MS = 24 * 3600 * 1000;

/** Serves a queue on this machine. */
export class MachineProcess {
  private readonly id = newId();
  private readonly board: Client;
  private readonly checkouts: CheckoutPool;
  private readonly places: Places;
  private readonly processes = new Processes();
  private readonly tenancies = new Map<string, RunLease>();
  private readonly changed = new Signal();
  private readonly options: WorkerOptions;

  constructor(options: WorkerOptions) {
    this.options = { ...options, env: withMusterOnPath(options.env, options.desk) };
    this.board = createClient({ ...options.board, fetch: plainFetch });
    this.checkouts = new CheckoutPool(options.desk.checkouts, options.home);
    this.places = new Places(options.capacity);
  }

  /** Resolves once it has drained. Rejects, having stopped its runs, if the board will not have it. */
  async serve(): Promise<void> {
    const { name, queue, capacity, desk, drain, log } = this.options;
    const presence = new Presence(this.board, { machine: this.id, name, queue, capacity }, log);
    const terms = await presence.introduce(drain);
    if (!terms) return;
    await this.processes.endLeftovers(await leftRuns(desk));
    await sweepAbandoned(desk, this.options, log);
    await this.checkouts.clear();
    const receiver = this.receiverFor(terms.namespace);
    await receiver.probe();
    const [closing, gone] = [new AbortController(), new AbortController()];
    const receiving = receiver.receive(closing.signal);
    try {
      const failure = Promise.all([
        receiving,
        presence.become("serving").then(() => presence.maintain(gone.signal)),
        this.keepTidy(gone.signal),
      ]);
      log(`${name} serves the queue "${queue}", ${count(capacity, "run")} at a time.`);
      await Promise.race([failure, new Signal().next(drain)]);
      closing.abort();
      log(`Taking no more runs. ${count(this.tenancies.size, "run")} to finish; signal again to hand them back now.`);
      await presence.become("draining");
      await Promise.race([failure, receiving.then(() => this.untilIdle(this.options.quit))]);
    } finally {
      closing.abort();
      await Promise.allSettled([receiving]);
      await this.handBack();
      gone.abort();
      await presence.become("gone");
      this.processes.close();
      await this.checkouts.close();
      await finishSweeps();
    }
  }

  private receiverFor(namespace: string): Receiver {
    const { temporal, name } = this.options;
    if ((temporal.namespace ?? namespace) !== namespace) {
      throw new Refusal(
        "bad_input",
        `The board sends its runs to the namespace "${namespace}", not "${temporal.namespace}". Use that one, or name none.`,
      );
    }
    return new Receiver({
      ...this.options,
      settings: { ...temporal, namespace },
      identity: `${name}/${this.id}`,
      untilRoom: (signal) => this.places.untilRoom(signal),
      claim: (runId) => this.claim(runId),
    });
  }

  /** Nothing starts before the board has granted the claim, so a run that is delivered twice is done once. */
  private async claim(id: string): Promise<boolean> {
    const place = this.options.drain.aborted ? undefined : await this.places.take();
    if (!place) return false;
    try {
      const terms = await withTimeout(systemClock, CLAIM_MS, [], (signal) =>
        this.board.claimRun({ id, machine: this.id }, signal),
      );
      void this.host(id, terms, place);
      return true;
    } catch (error) {
      place.stepOut();
      return error instanceof Refusal && error.code === "wrong_state";
    }
  }

  private async host(id: string, { token, heartbeat, orders }: OutputOf<"claimRun">, place: Place): Promise<void> {
    const { name, board, home, desk, env, log } = this.options;
    const { processes, checkouts } = this;
    const connection = new BoardConnection(this.board, { id, machine: this.id, token }, heartbeat, log);
    const api = { url: board.url, token };
    const lease = new RunLease(name, { processes, checkouts, home, desk, env, api, connection, place, log });
    this.tenancies.set(id, lease);
    await lease.live(orders).catch((error) => log(`Run ${id}: ${messageOf(error)}`));
    this.tenancies.delete(id);
    place.stepOut();
    this.changed.emit();
  }

  private async handBack(): Promise<void> {
    for (const lease of this.tenancies.values())
      lease.quit(`Its machine, ${this.options.name}, was shut down while this ran.`);
    await this.untilIdle(AbortSignal.timeout(HAND_BACK_MS));
    for (const lease of this.tenancies.values()) lease.hangUp();
    await this.untilIdle();
  }

  private untilIdle(stopWaiting?: AbortSignal): Promise<void> {
    return this.changed.until(() => this.tenancies.size === 0, stopWaiting);
  }

  private async keepTidy(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await tidy(this.options.desk, (name) => this.tenancies.has(name)).catch(() => {});
      await pause(systemClock, TIDY_EVERY_MS, signal);
    }
  }
}
