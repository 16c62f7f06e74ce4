import { messageOf, Refusal } from "../../board/refusal";
import { type Client, Unreachable } from "../../contract/client";
import type { Order, Report } from "../../contract/fleet";
import { pause, systemClock, withTimeout } from "../../system/clock";
import { Signal } from "../../system/signal";

interface Claimed {
  id: string;
  machine: string;
  token: string;
}

const HOLD_SHARE = 1 / 6;
/** A proxy gives up on a request that is held for a minute or so. */
const LONGEST_HOLD_SECONDS = 10;
export const TRY_AGAIN_MS = 500;
const BATCH_CHARACTERS = 4 * 1024 * 1024;
const FINAL: Refusal["code"][] = ["wrong_state", "not_found", "unauthenticated", "forbidden", "bad_input", "too_large"];

/** The seconds for which a request is held: a small part of a heartbeat, so a restart of the board has most of that to finish in. */
export function holdFor(heartbeat: number): number {
  return Math.min(heartbeat * HOLD_SHARE, LONGEST_HOLD_SECONDS);
}

/** A machine's end of the line to the board, for one run. It keeps trying for as long as the run may be live. */
export class BoardConnection {
  /** Fires when the board has been out of reach for so long that it may have given the card to another machine. */
  readonly cutOff = new Signal();
  private readonly over = new AbortController();
  private readonly changed = new Signal();
  private outbox: Report[] = [];
  private delivered = 0;
  private trouble?: string;
  private cancelAlarm = () => {};

  constructor(
    private readonly board: Client,
    private readonly claimed: Claimed,
    private readonly heartbeat: number,
    private readonly log: (connection: string) => void,
  ) {}

  /** Resolves when the board says that the run is over. */
  async hold(first: Order[], obey: (order: Order) => void): Promise<void> {
    this.expectAnswer(performance.now());
    await Promise.all([this.takeOrders(first, obey), this.sendReports()]);
    this.cancelAlarm();
  }

  hangUp(): void {
    this.over.abort();
  }

  /** Resolves once the board has it, or the run is over. */
  report(report: Report): Promise<void> {
    if (this.over.signal.aborted) return Promise.resolve();
    const number = this.delivered + this.outbox.push(report);
    this.changed.emit();
    return this.changed.until(() => this.delivered >= number, this.over.signal);
  }

  /** For what only the latest of matters, which must not pile up while the board is away. */
  mention(report: Report): void {
    if (this.outbox.filter(({ kind }) => kind === report.kind).length < 2) void this.report(report);
  }

  private async takeOrders(first: Order[], obey: (order: Order) => void): Promise<void> {
    const wait = holdFor(this.heartbeat);
    let orders = first;
    let seen: string | undefined;
    for (;;) {
      for (const order of orders) {
        seen = order.id;
        obey(order);
      }
      if (this.over.signal.aborted) return;
      const answer = await this.request((signal) => this.board.takeOrders({ ...this.claimed, seen, wait }, signal));
      orders = answer?.orders ?? [];
    }
  }

  private async sendReports(): Promise<void> {
    const { signal: over } = this.over;
    for (;;) {
      await this.changed.until(() => this.outbox.length > 0, over);
      if (over.aborted) return;
      const batch = { ...this.claimed, first: this.delivered + 1, reports: firstBatchOf(this.outbox) };
      const answer = await this.request((signal) => this.board.sendReports(batch, signal));
      if (!answer) continue;
      const taken = Math.max(0, answer.heard - this.delivered);
      this.outbox = this.outbox.slice(taken);
      this.delivered += taken;
      this.changed.emit();
      if (taken === 0) await pause(systemClock, TRY_AGAIN_MS, over);
    }
  }

  /** Gives nothing, after a pause, if it failed. */
  private async request<Answer>(send: (signal: AbortSignal) => Promise<Answer>): Promise<Answer | undefined> {
    const sentAt = performance.now();
    try {
      const answer = await withTimeout(systemClock, (this.heartbeat * 1000) / 2, [this.over.signal], send);
      this.expectAnswer(sentAt);
      return answer;
    } catch (error) {
      this.note(error);
      if (error instanceof Refusal && FINAL.includes(error.code)) this.hangUp();
      await pause(systemClock, TRY_AGAIN_MS, this.over.signal);
      return undefined;
    }
  }

  /** The end of a run is no trouble, and a board that does not answer at all is logged once for the whole worker. */
  private note(error: unknown): void {
    const isTrouble =
      error instanceof Refusal ? error.code !== "wrong_state" : error instanceof Unreachable && !error.cause;
    if (!isTrouble || messageOf(error) === this.trouble) return;
    this.trouble = messageOf(error);
    this.log(`Run ${this.claimed.id}: ${this.trouble}`);
  }

  /** The board counts from when it heard the request, which is later, so this machine gives up first. */
  private expectAnswer(lastSentAt: number): void {
    this.cancelAlarm();
    const left = lastSentAt + this.heartbeat * 1000 - performance.now();
    // Not Muster's own clock, which leaves out the time that this process was suspended: the board counts that too.
    const timer = setTimeout(() => this.cutOff.emit(), left);
    this.cancelAlarm = () => clearTimeout(timer);
  }
}

function firstBatchOf(reports: Report[]): Report[] {
  let characters = 0;
  const beyond = reports.findIndex((report) => {
    characters += JSON.stringify(report).length;
    return characters > BATCH_CHARACTERS;
  });
  return reports.slice(0, beyond < 0 ? undefined : Math.max(1, beyond));
}
