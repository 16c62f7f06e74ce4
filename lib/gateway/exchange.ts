import type { Outcome } from "../board/run";
import type { ModelChoice } from "../config/models";

/** One request to a model, which the gateway may try several times and on several models. */
export interface Exchange<Value> {
  /** The size of the request, from which its tokens are estimated. */
  characters: number;
  /** The most output that the request asks for, if it says so itself. */
  maxOutput?: number;
  /** Fires if the request is no longer wanted, although its run goes on. */
  signal?: AbortSignal;
  /** Resolves when the whole answer has been read. Throws a `ProviderError`, or the network's own error. */
  perform(target: Target): Promise<Performed<Value>>;
}

export interface Target {
  choice: ModelChoice;
  apiKey: string | undefined;
  /** The most output that the model's settings and the budgets allow. Absent: no limit needs stating. */
  maxOutput: number | undefined;
  /** Goes through the profile's proxy. */
  fetch: typeof fetch;
  signal: AbortSignal;
  /** Call it with the size of each piece of the answer: silence times a request out, and a broken answer is charged. */
  heard(characters: number): void;
}

export interface Tokens {
  /** Includes the cached ones, and those written to the cache. */
  inputTokens: number;
  outputTokens: number;
  cachedTokens: number;
  cacheWriteTokens?: number;
}

export interface Performed<Value> {
  value: Value;
  /** Absent if the server reported none, in which case they are estimated. */
  tokens: Tokens | undefined;
  /** The answer called tools, so the run will soon be back with another request. */
  expectsMore: boolean;
}

/** A model server's answer other than a success. */
export class ProviderError extends Error {
  constructor(
    readonly status: number,
    readonly headers: Record<string, string>,
    readonly body: string,
  ) {
    super(`The model server answered ${status}.`);
  }
}

export type Sent<Value> =
  | { kind: "answered"; value: Value; choice: ModelChoice }
  /** The request does not fit the model's context. A shorter one may. */
  | { kind: "too_long"; cause: string; error: ProviderError }
  /** The provider will not take this request, whatever the model. */
  | { kind: "rejected"; cause: string; error: ProviderError }
  /** The chain is exhausted, a budget is spent or the request was called off: this is how the run should end. */
  | { kind: "unanswered"; outcome: Outcome };
