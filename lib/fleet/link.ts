import type { Order, Report } from "../contract/fleet";
import type { LiveLink } from "../operations/live-fleet";
import type { Clock } from "../system/clock";
import { newId } from "../system/ids";
import { Signal } from "../system/signal";
import { ANSWERS, type Answer, type Inputs, type Verb } from "./orders";

interface Question {
  verb: Verb;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export type News = Exclude<Report, { kind: "answer" | "error" }>;

/**
 * The board's end of the line to the machine that has a run. Orders are offered until the machine has seen them, and a
 * report counts once, so a request that fails on the way loses nothing.
 */
export class Link implements LiveLink {
  private orders: Order[] = [];
  private readonly questions = new Map<string, Question>();
  private readonly changed = new Signal();
  private listener?: (news: News) => void;
  private heard = 0;
  private owesStop = false;
  private cancelAlarm = () => {};
  /** A board that is shutting down has `left`: it takes nothing more, so the machine keeps it all for the next. */
  private state: "open" | "left" | "closed" = "open";

  constructor(
    readonly machine: string,
    readonly heartbeat: number,
    private readonly clock: Clock,
    private readonly onSilence: () => void,
  ) {
    this.expectWord();
  }

  get isClosed(): boolean {
    return this.state === "closed";
  }

  /** Until it is called, the machine keeps its reports. */
  listen(listener: (news: News) => void): void {
    this.listener = listener;
  }

  /** Rejects with the machine's error, or when the link closes. */
  async ask<Name extends Verb>(verb: Name, input: Inputs[Name]): Promise<Answer<Name>> {
    if (this.owesStop) {
      this.owesStop = false;
      this.tell("stop", null);
    }
    const value = await new Promise((resolve, reject) => {
      if (this.state !== "open") throw this.closedError();
      const id = newId();
      this.questions.set(id, { verb, resolve, reject });
      this.orders.push({ id, verb, input });
      this.changed.emit();
    });
    const answer = ANSWERS[verb].safeParse(value);
    if (!answer.success) throw new Error(`${this.machine} gave an answer to "${verb}" that the board cannot read.`);
    return answer.data as Answer<Name>;
  }

  tell<Name extends Verb>(verb: Name, input: Inputs[Name]): void {
    this.ask(verb, input).catch(() => {});
  }

  /**
   * Stops what the machine has been asked to do, and all that it is asked from now on. Every run is stopped as it ends, and
   * then nothing more is asked, so an idle machine is told only with its next order.
   */
  stop(): void {
    if (this.questions.size > 0) this.tell("stop", null);
    else this.owesStop = true;
  }

  isAsking(verb: Verb): boolean {
    return [...this.questions.values()].some((question) => question.verb === verb);
  }

  async ordersAfter(seen: string | undefined, stopWaiting: AbortSignal): Promise<Order[]> {
    this.expectWord();
    this.orders = this.orders.slice(this.orders.findIndex(({ id }) => id === seen) + 1);
    await this.changed.until(() => this.isClosed || this.orders.length > 0, stopWaiting);
    return this.unseen();
  }

  unseen(): Order[] {
    return [...this.orders];
  }

  hear(first: number, reports: Report[]): number {
    this.expectWord();
    if (this.state !== "open" || !this.listener) return this.heard;
    const fresh = reports.slice(Math.max(0, this.heard + 1 - first));
    this.heard = Math.max(this.heard, first + reports.length - 1);
    for (const report of fresh) {
      if (report.kind === "answer" || report.kind === "error") this.settle(report);
      else this.listener(report);
    }
    return this.heard;
  }

  /** No answer can come now. The run's own wait is left to the next server, but a child that is asking must not hang. */
  leave(): void {
    if (this.state === "open") this.state = "left";
    this.cancelAlarm();
    for (const { verb, reject } of this.questions.values()) {
      if (!["runCommand", "runScript", "checkCommit"].includes(verb)) reject(this.closedError());
    }
  }

  close(): void {
    this.state = "closed";
    this.cancelAlarm();
    for (const { reject } of this.questions.values()) reject(this.closedError());
    this.questions.clear();
    this.changed.emit();
  }

  /** An answer to an earlier server's question is passed over: this one asks again. */
  private settle(report: Extract<Report, { order: string }>): void {
    const question = this.questions.get(report.order);
    this.questions.delete(report.order);
    if (report.kind === "answer") question?.resolve(report.value);
    else question?.reject(new Error(report.message));
  }

  private expectWord(): void {
    this.cancelAlarm();
    if (this.state === "open") this.cancelAlarm = this.clock.after(this.heartbeat * 1000, this.onSilence);
  }

  private closedError(): Error {
    return new Error(this.isClosed ? `${this.machine} no longer has this run.` : "The server is shutting down.");
  }
}
