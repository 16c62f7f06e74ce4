import type { Endpoint } from "../board/config";
import { sum } from "../board/lists";
import type { Clock } from "../system/clock";

export interface Place {
  /** Gives the place back, with the tokens that the request really took. */
  leave(tokens: number, expectsMore: boolean): void;
}

interface Waiter {
  runId: string;
  tokens: number;
  enter(place: Place): void;
}

type Limits = Pick<Endpoint, "requests" | "requestsPerMinute" | "tokensPerMinute">;

const MINUTE_MS = 60_000;
/** Long enough for a quick tool such as reading a file; a slow one gives the endpoint to another run. */
export const LINGER_MS = 250;
export const LONGEST_STREAK = 4;

/**
 * The requests that wait for one endpoint, in order of arrival. One exception keeps a local server's prompt cache warm:
 * a run whose answer called tools keeps its place for a moment, a few times in a row, in case it is straight back.
 */
export class RequestQueue {
  private inFlight = 0;
  private readonly waiting = new Set<Waiter>();
  private readonly kept = new Map<string, { streak: number; cancel(): void }>();
  private recent: { at: number; tokens: number }[] = [];
  private closedUntil = 0;
  private cancelAlarm = () => {};

  constructor(
    private readonly limits: () => Limits,
    private readonly clock: Clock,
  ) {}

  /** `waits` says whether the place is still to come. The promise rejects if `signal` fires first. */
  join(runId: string, tokens: number, signal: AbortSignal): { place: Promise<Place>; waits: boolean } {
    let waits = true;
    const place = new Promise<Place>((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = () => {
        this.waiting.delete(waiter);
        reject(signal.reason);
        this.advance();
      };
      const enter = (given: Place) => {
        waits = false;
        signal.removeEventListener("abort", giveUp);
        resolve(given);
      };
      const waiter = { runId, tokens, enter };
      signal.addEventListener("abort", giveUp);
      this.waiting.add(waiter);
      this.advance();
    });
    return { place, waits };
  }

  get load(): { busy: number; limit: number | null; waiting: number } {
    return { busy: this.inFlight, limit: this.limits().requests ?? null, waiting: this.waiting.size };
  }

  /** Holds everyone back, as a server's Retry-After asks. */
  closeFor(ms: number): void {
    this.closedUntil = Math.max(this.closedUntil, this.clock.awake() + ms);
  }

  /** Lets in all who may go now. Call it when the limits have changed. */
  advance(): void {
    this.cancelAlarm();
    for (let waiter = this.next(); waiter; waiter = this.next()) {
      const delay = this.delayFor(waiter.tokens);
      if (delay > 0) {
        this.cancelAlarm = this.clock.after(delay, () => this.advance());
        return;
      }
      this.admit(waiter);
    }
  }

  private next(): Waiter | undefined {
    const { requests = Number.POSITIVE_INFINITY } = this.limits();
    if (this.inFlight >= requests) return undefined;
    const returning = this.kept.size > 0 ? [...this.waiting].find(({ runId }) => this.kept.has(runId)) : undefined;
    const [first] = this.waiting;
    return returning ?? (this.inFlight + this.kept.size < requests ? first : undefined);
  }

  /** How long until the per-minute limit has room for this request. A request larger than the whole limit is sent alone. */
  private delayFor(tokens: number): number {
    const now = this.clock.awake();
    const { requestsPerMinute = Number.POSITIVE_INFINITY, tokensPerMinute = Number.POSITIVE_INFINITY } = this.limits();
    this.recent = this.recent.filter(({ at }) => at > now - MINUTE_MS);
    const used = sum(this.recent, (request) => request.tokens);
    const [oldest] = this.recent;
    const full = oldest && (this.recent.length >= requestsPerMinute || used + tokens > tokensPerMinute);
    return Math.max(this.closedUntil, full ? oldest.at + MINUTE_MS : 0) - now;
  }

  private admit(waiter: Waiter): void {
    const { runId } = waiter;
    const streak = (this.kept.get(runId)?.streak ?? 0) + 1;
    const sent = { at: this.clock.awake(), tokens: waiter.tokens };
    this.forget(runId);
    this.waiting.delete(waiter);
    this.recent.push(sent);
    this.inFlight++;
    waiter.enter({
      leave: (tokens, expectsMore) => {
        sent.tokens = tokens;
        this.inFlight--;
        if (expectsMore && streak < LONGEST_STREAK && this.waiting.size > 0) this.keep(runId, streak);
        this.advance();
      },
    });
  }

  private keep(runId: string, streak: number): void {
    this.forget(runId);
    const cancel = this.clock.after(LINGER_MS, () => {
      this.forget(runId);
      this.advance();
    });
    this.kept.set(runId, { streak, cancel });
  }

  private forget(runId: string): void {
    this.kept.get(runId)?.cancel();
    this.kept.delete(runId);
  }
}
