import { chainOf } from "../board/profile";
import type { Outcome } from "../board/run";
import { withoutSecret } from "../config/censor";
import type { LiveConfig } from "../config/live-config";
import { findModel, type ModelChoice, missingKey } from "../config/models";
import { proxyOf } from "../config/proxy";
import type { Store } from "../store/store";
import { type Clock, pause } from "../system/clock";
import { Budgets } from "./budgets";
import type { Caller } from "./caller";
import { estimateTokens } from "./cost";
import { classify, type Failure } from "./errors";
import { type Exchange, ProviderError, type Sent } from "./exchange";
import { Line } from "./line";
import { sendOnce } from "./request";
import { Rests, type Setback } from "./rests";
import { fetchThrough } from "./transport";

interface GatewayOptions {
  store: Store;
  config: LiveConfig;
  clock: Clock;
  env: NodeJS.ProcessEnv;
}

const RETRY_PAUSES_MS = [500, 1000];
/** A longer wait is better spent with the worker freed, or on a fallback. */
const LONGEST_RETRY_AFTER_MS = 10_000;
/** What is reserved for the answer of a model whose `maxOutput` is not set. */
const ASSUMED_OUTPUT = 4096;

/** All model traffic that Muster can see passes through here, for limits, retries, fallback, metering and budgets. */
export class Gateway {
  readonly budgets: Budgets;
  private readonly rests = new Rests();
  private readonly lines = new Map<string, Line>();
  /** The addresses that have answered in any way since the server started. */
  private readonly reached = new Set<string>();
  private readonly lastUsed = new WeakMap<Caller, string>();

  constructor(private readonly options: GatewayOptions) {
    this.budgets = new Budgets(options.store, options.clock);
    options.config.changed.listen(() => {
      this.rests.clear();
      for (const line of this.lines.values()) line.advance();
    });
  }

  /** Tries the run's models in order, until one answers. */
  async send<Value>(caller: Caller, exchange: Exchange<Value>): Promise<Sent<Value>> {
    const signal = exchange.signal ? AbortSignal.any([caller.signal, exchange.signal]) : caller.signal;
    const chain = chainOf(caller.run.profile);
    const setbacks: Setback[] = [];
    try {
      for (const reference of chain) {
        const choice = this.choose(reference, reference === chain.at(-1));
        if ("api" in choice) this.announce(caller, reference, setbacks);
        const result = "api" in choice ? await this.tryModel(choice, caller, exchange, signal) : choice;
        if (!("text" in result)) return result;
        setbacks.push(result);
      }
      return { kind: "unanswered", outcome: outcomeOf(setbacks) };
    } catch (error) {
      if (signal.aborted) return { kind: "unanswered", outcome: { kind: "cancelled" } };
      throw error;
    }
  }

  /** Of each endpoint that has been asked anything since the server started. */
  loads() {
    return [...this.lines].map(([name, { load }]) => ({ name, ...load }));
  }

  private choose(reference: string, isLast: boolean): ModelChoice | Setback {
    const { config, env, clock } = this.options;
    const choice = findModel(reference, config.current);
    if (typeof choice === "string") return { kind: "setup", text: choice };
    const missing = missingKey(choice, env);
    return missing ? { kind: "setup", text: missing } : (this.rests.of(choice, clock.now(), isLast) ?? choice);
  }

  private announce(caller: Caller, reference: string, setbacks: Setback[]): void {
    const before = this.lastUsed.get(caller) ?? chainOf(caller.run.profile)[0];
    this.lastUsed.set(caller, reference);
    const cause = setbacks.at(-1)?.text;
    if (before !== reference)
      caller.notice(cause ? `Falling back to ${reference}. ${cause}` : `Trying ${reference} again.`);
  }

  private async tryModel<Value>(choice: ModelChoice, caller: Caller, exchange: Exchange<Value>, signal: AbortSignal) {
    const { clock } = this.options;
    for (let tries = 0; ; tries++) {
      const result = await this.tryOnce(choice, caller, exchange, signal);
      if (result.kind === "answered" || result.kind === "unanswered" || "error" in result) return result;

      const asked = result.kind === "busy" ? result.retryAfterMs : undefined;
      const passing = result.kind === "busy" || (result.kind === "unreachable" && this.hasEverAnswered(choice));
      const backoff = RETRY_PAUSES_MS[tries];
      if (!passing || backoff === undefined || (asked ?? 0) > LONGEST_RETRY_AFTER_MS) return this.rest(choice, result);
      if (asked) this.lineOf(choice).closeFor(asked);
      await caller.whileWaiting(
        "endpoint_rest",
        `Retrying ${choice.reference}: ${result.cause}`,
        pause(clock, asked ?? backoff, signal),
      );
    }
  }

  private async tryOnce<Value>(
    choice: ModelChoice,
    caller: Caller,
    exchange: Exchange<Value>,
    signal: AbortSignal,
  ): Promise<Sent<Value> | Failure> {
    const { config, env, clock } = this.options;
    const apiKey = choice.endpoint.keyEnv && env[choice.endpoint.keyEnv]?.trim();
    const fetch = await fetchThrough(proxyOf(caller.run.profile, config.current), env);
    const input = estimateTokens(exchange.characters);
    const stated = [choice.settings.maxOutput, exchange.maxOutput].filter((limit) => limit !== undefined);
    const wanted = stated.length > 0 ? Math.min(...stated) : ASSUMED_OUTPUT;
    const reservation = await this.budgets.reserve(caller, choice, input, wanted, signal);
    if ("kind" in reservation) return { kind: "unanswered", outcome: reservation };

    try {
      const { place, waits } = this.lineOf(choice).join(caller.run.id, input, signal);
      const turn = await (waits
        ? caller.whileWaiting("endpoint_limit", `Waiting for the endpoint "${choice.endpointName}"`, place)
        : place);
      const maxOutput = stated.length > 0 || reservation.output < wanted ? reservation.output : undefined;
      const { value } = await sendOnce(exchange, { choice, apiKey, maxOutput, fetch, signal }, turn, caller, clock);
      this.reached.add(choice.url);
      this.rests.afterAnswer(choice);
      return { kind: "answered", value, choice };
    } catch (error) {
      if (signal.aborted) throw error;
      if (!(error instanceof ProviderError)) return classify(error, clock.now());
      this.reached.add(choice.url);
      return classify(new ProviderError(error.status, error.headers, withoutSecret(error.body, apiKey)), clock.now());
    } finally {
      reservation.release();
    }
  }

  private rest(choice: ModelChoice, failure: Failure): Setback {
    const now = this.options.clock.now();
    const answered = `${choice.reference} answered: ${failure.cause.replace(/\.?$/, ".")}`;
    if (failure.kind === "quota") return this.rests.afterQuota(choice, answered, now, failure.retryAfterMs);
    if (failure.kind === "busy") return this.rests.afterOutage(choice, answered, now, failure.retryAfterMs);
    if (failure.kind !== "unreachable") {
      const text = `${answered} Check the endpoint's url, its key and the model's name.`;
      return this.rests.afterFault(choice, { kind: "denied", text }, now);
    }
    const { origin, pathname } = new URL(choice.url);
    const silent = `The endpoint "${choice.endpointName}" does not answer at ${origin}${pathname} (${failure.cause}).`;
    if (this.hasEverAnswered(choice)) return this.rests.afterOutage(choice, silent, now);
    // Waiting all night would not mend a mistyped address.
    return this.rests.afterFault(
      choice,
      { kind: "setup", text: `${silent} Check its url, and that it is running.` },
      now,
    );
  }

  private hasEverAnswered({ url }: ModelChoice): boolean {
    return this.reached.has(url) || this.options.store.requests.everAnsweredAt(url);
  }

  private lineOf({ endpointName: name }: ModelChoice): Line {
    const { config, clock } = this.options;
    const line = this.lines.get(name) ?? new Line(() => config.current.endpoints?.[name] ?? {}, clock);
    this.lines.set(name, line);
    return line;
  }
}

/** If time may mend any model of the chain, the card waits for that. */
function outcomeOf(setbacks: Setback[]): Outcome {
  const text = [...new Set(setbacks.map((setback) => setback.text))].join(" ");
  const times = setbacks.flatMap((setback) => (setback.kind === "passing" ? setback.until : []));
  if (times.length > 0) return { kind: "deferred", reason: text, until: Math.min(...times) };
  if (setbacks.some(({ kind }) => kind === "denied")) return { kind: "failed", error: text };
  return { kind: "blocked", on: "attention", question: `${text} Then retry.` };
}
