import type { ModelFacts } from "../board/model-facts";
import type { Outcome } from "../board/run";
import type { ModelChoice } from "../config/models";

/** A model of the config, with what its server or the catalogue says of it. */
export interface Model extends ModelChoice {
  context: ModelFacts["context"];
  callsTools: boolean;
  /** Its server is one that Muster knows, and has said what context it gives. */
  measured: boolean;
}

/** One request to a model, which the gateway may try several times and on several models. */
export interface Exchange<Value> {
  /** The size of the request, from which its tokens are estimated. */
  bytes(model: Model): number;
  /** What the model is to read, less its own reasoning, which a server may rightly leave out. */
  text(): string;
  /** The most output that the request asks for, if it says so itself. */
  maxOutput?: number;
  needsTools: boolean;
  /** Fires if the request is no longer wanted, although its run goes on. */
  signal?: AbortSignal;
  /**
   * Tries to shorten the request by at least this many bytes, and returns whether it got shorter. An agent program's
   * request has no such method.
   */
  shorten?(excess: number, model: Model): Promise<boolean>;
  /** Whether part of an answer has been passed on, so that no other can take its place. */
  isCommitted?(): boolean;
  /** Resolves when the whole answer has been read. Throws a `ProviderError`, or the network's own error. */
  perform(target: Target): Promise<Performed<Value>>;
}

export interface Connection {
  apiKey: string | undefined;
  /** Goes through the profile's proxy. */
  fetch: typeof fetch;
}

export interface Target extends Connection {
  choice: Model;
  /** The most output that the model's settings, its context and the budgets allow. */
  maxOutput: number;
  signal: AbortSignal;
  /**
   * Call it with each piece of the model's output, and with empty text for any other sign of life. It throws once the
   * answer has run past what was reserved for it.
   */
  heard(output: string): void;
}

export interface Tokens {
  /** Includes the cached ones, and those written to the cache. */
  inputTokens: number;
  outputTokens: number;
  cachedTokens: number;
  cacheWriteTokens?: number;
}

export type Ending =
  | { kind: "normal" }
  /** It reached the limit on output, or filled the context. */
  | { kind: "cut_off" }
  /** A content filter would stop the same request again. Any other fault might not. */
  | { kind: "filtered" | "broken"; reason: string };

export interface Performed<Value> {
  value: Value;
  /** Absent if the server reported none, in which case they are estimated. */
  tokens: Tokens | undefined;
  /** Absent for an agent program, which judges its answers itself. */
  ending?: Ending;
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

  static async of(response: Response): Promise<ProviderError> {
    return new ProviderError(response.status, Object.fromEntries(response.headers), await response.text());
  }
}

export type Sent<Value> =
  | { kind: "answered"; value: Value; choice: Model }
  /** The provider will not take this request. An agent program may know how to mend it. */
  | { kind: "rejected"; cause: string; error: ProviderError }
  /** The chain is exhausted, a budget is spent or the request was called off: this is how the run should end. */
  | { kind: "unanswered"; outcome: Outcome };
