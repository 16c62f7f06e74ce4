import { BOUNDS } from "../board/limits";
import type { ModelChoice } from "../config/models";

/** Why a model did not answer, as far as its chain is concerned. */
export type ModelFailure =
  /** A rate limit, an outage or a spent quota, which will pass with time. */
  | { kind: "passing"; text: string; until: number }
  /** A fault in the set-up, which only a person can fix. */
  | { kind: "setup"; text: string }
  /** It refused this request, or answered it wrongly. */
  | { kind: "denied"; text: string };

export const FIRST_REST_MS = 2000;
export const LONGEST_REST_MS = 5 * 60_000;
export const QUOTA_REST_MS = BOUNDS.longestPauseSeconds * 1000;
export const PASSED_OVER_MS = 60_000;

/** Remembers which models have just failed, so that fifty cards need not each find out. */
export class Rests {
  private readonly rests = new Map<string, { modelFailure: ModelFailure; until: number; inARow: number }>();

  /**
   * The last model of a chain is always tried when only a person could have mended it: there is nothing else to try,
   * and the retry may mean that they have.
   */
  of({ reference, endpointName }: ModelChoice, now: number, isLast: boolean): ModelFailure | undefined {
    const rest = [endpointName, reference].map((name) => this.rests.get(name)).find((each) => each && each.until > now);
    return rest && (rest.modelFailure.kind === "passing" || !isLast) ? rest.modelFailure : undefined;
  }

  /** Rests the model for as long as the server asked, or else twice as long as the time before. */
  afterOutage({ reference }: ModelChoice, text: string, now: number, askedMs?: number): ModelFailure {
    const last = this.rests.get(reference);
    // Requests that were in flight together all report the same outage.
    const inARow = (last?.inARow ?? 0) + Number(!last || last.until <= now);
    const until = now + (askedMs ?? Math.min(FIRST_REST_MS * 2 ** (inARow - 1), LONGEST_REST_MS));
    return this.put(reference, { kind: "passing", text, until }, until, inARow);
  }

  /** When the quota is the account's, the whole endpoint rests. */
  afterQuota(
    choice: ModelChoice,
    of: "account" | "model",
    text: string,
    now: number,
    askedMs = QUOTA_REST_MS,
  ): ModelFailure {
    return this.put(
      of === "model" ? choice.reference : choice.endpointName,
      { kind: "passing", text, until: now + askedMs },
      now + askedMs,
      1,
    );
  }

  afterFault({ reference }: ModelChoice, modelFailure: ModelFailure, now: number): ModelFailure {
    return this.put(reference, modelFailure, now + PASSED_OVER_MS, 0);
  }

  afterAnswer({ reference }: ModelChoice): void {
    this.rests.delete(reference);
  }

  /** A person has asked for a card to be tried now, and may have mended the cause. */
  end({ reference, endpointName }: ModelChoice): void {
    this.rests.delete(reference);
    this.rests.delete(endpointName);
  }

  clear(): void {
    this.rests.clear();
  }

  private put(name: string, modelFailure: ModelFailure, until: number, inARow: number): ModelFailure {
    this.rests.set(name, { modelFailure, until, inARow });
    return modelFailure;
  }
}
