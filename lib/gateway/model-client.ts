import type { Outcome } from "../board/run";
import type { ModelChoice } from "../config/models";
import { type Clock, pause } from "../system/clock";
import { unlessAborted } from "../system/unless-aborted";
import type { Budgets } from "./budgets";
import type { Caller } from "./caller";
import { canaryFor } from "./canary";
import { findCut, fitToContext, refusalForLength } from "./context";
import { answerOf, type Endpoints } from "./endpoints";
import type { Failure } from "./errors";
import type { Exchange, Model, Performed, Sent } from "./exchange";
import { contextAdvice, lackOfTools, type Models, withoutAsking } from "./models";
import { Overrun, sendOnce } from "./request";
import type { ModelFailure } from "./rests";
import { Sizing, statedOutput } from "./sizing";

export interface Shared {
  endpoints: Endpoints;
  budgets: Budgets;
  models: Models;
  clock: Clock;
  /** The cards, each with a model, whose latest request crashed that model's server every time. */
  suspects: Set<string>;
}

/** What came of sending a request once, with the limit on output that it had. */
type Try<Value> =
  | ({ kind: "performed"; maxOutput: number; shortfall?: Outcome } & Performed<Value>)
  | { kind: "failed"; maxOutput: number; failure: Failure }
  | { kind: "overrun" }
  | { kind: "unanswered"; outcome: Outcome };

/** The request's result with this model, or that it is worth sending again at once. */
type TryResult<Value> = Sent<Value> | ModelFailure | "again";

export const RETRY_PAUSES_MS = [500, 1000];
/** A longer wait is better spent with the worker freed, or on a fallback. */
export const LONGEST_RETRY_AFTER_MS = 10_000;
/** Servers round, and count a few tokens of their own. */
const NEARLY_ALL = 0.95;

/** One run's requests to one model: it fits each to the model, and tries again where that can help. */
export class ModelClient {
  private readonly sizing = new Sizing();
  private hasBegun = false;
  private studied?: { of: string; model: Model };

  constructor(
    private readonly caller: Caller,
    private readonly shared: Shared,
  ) {}

  /** Each run asks afresh, since a server may have been started again with other settings. */
  async study(choice: ModelChoice, signal: AbortSignal): Promise<Model> {
    const { caller, shared } = this;
    const of = JSON.stringify(choice);
    if (this.studied?.of === of) return this.studied.model;
    const connection = await shared.endpoints.connect(choice, caller);
    const model = await unlessAborted(
      shared.models.study(choice, connection, caller.run.profile.kind === "model"),
      signal,
    );
    if (model) this.studied = { of, model };
    return model ?? withoutAsking(choice);
  }

  async send<Value>(
    choice: ModelChoice,
    exchange: Exchange<Value>,
    signal: AbortSignal,
  ): Promise<Sent<Value> | ModelFailure> {
    const pauses = [...RETRY_PAUSES_MS];
    for (;;) {
      const model = await this.study(choice, signal);
      if (exchange.needsTools && !model.callsTools) return { kind: "setup", text: lackOfTools(model) };
      const misfit = await fitToContext(exchange, model, this.sizing);
      // A program that has begun its work can shorten its own history, if it is told to.
      if (misfit)
        return this.hasBegun && !exchange.shorten ? refusalForLength(misfit) : { kind: "setup", text: misfit };

      const sending = { model, exchange, signal, pauses };
      const result = await this.judge(await this.tryOnce(sending), sending);
      if (result !== "again") return result;
    }
  }

  private async tryOnce<Value>({ model, exchange, signal }: Sending<Value>): Promise<Try<Value>> {
    const { caller, sizing } = this;
    const { endpoints, budgets, clock } = this.shared;
    const connection = await endpoints.connect(model, caller);
    const input = sizing.tokensIn(exchange.bytes(model));
    const wanted = sizing.outputFor(model, input, exchange.maxOutput);
    const reservation = await budgets.reserve(caller, model, input, wanted, signal);
    if ("kind" in reservation) return { kind: "unanswered", outcome: reservation };

    const maxOutput = reservation.output;
    try {
      const turn = endpoints.queueOf(model).join(caller.run.id, input, signal);
      const place = await (turn.waits
        ? caller.whileWaiting("endpoint_limit", `Waiting for the endpoint "${model.endpointName}"`, turn.place)
        : turn.place);
      const target = { ...connection, choice: model, maxOutput, signal };
      const performed = await sendOnce(exchange, target, { caller, reservation, place, clock });
      endpoints.noteAnswer(model);
      return { kind: "performed", ...performed, maxOutput, shortfall: reservation.shortfall() };
    } catch (error) {
      if (signal.aborted) throw error;
      if (!(error instanceof Overrun)) {
        return { kind: "failed", maxOutput, failure: endpoints.noteError(error, model, connection) };
      }
      const outcome = reservation.shortfall();
      return outcome ? { kind: "unanswered", outcome } : { kind: "overrun" };
    } finally {
      reservation.release();
    }
  }

  private async judge<Value>(tried: Try<Value>, sending: Sending<Value>): Promise<TryResult<Value>> {
    switch (tried.kind) {
      case "performed":
        return this.judgeAnswer(tried, sending);
      case "failed":
        return this.judgeFailure(tried.failure, tried.maxOutput, sending);
      case "overrun":
        return denied(`${sending.model.reference} went on past its limit on output, and was cut off.`);
      case "unanswered":
        return tried;
    }
  }

  private async judgeAnswer<Value>(
    { value, tokens, ending, maxOutput, shortfall }: Try<Value> & { kind: "performed" },
    sending: Sending<Value>,
  ): Promise<TryResult<Value>> {
    const { model, exchange } = sending;
    this.shared.suspects.delete(this.suspect(model));
    this.hasBegun ||= exchange.needsTools;
    const cut = tokens && findCut(exchange, model, tokens.inputTokens);
    if (cut) return (await exchange.shorten?.(0, model)) ? "again" : { kind: "setup", text: cut };
    if (tokens) this.sizing.learn(exchange.bytes(model), tokens.inputTokens);

    if (ending?.kind === "filtered") return denied(`${model.reference} withheld its answer (${ending.reason}).`);
    if (ending?.kind === "broken") {
      const cause = `${model.reference} did not finish its answer (${ending.reason}).`;
      return (await this.waitToRetry(cause, sending)) ? "again" : denied(cause);
    }
    const usedAll = !tokens || tokens.outputTokens >= maxOutput * NEARLY_ALL;
    if (ending?.kind === "cut_off") {
      // With no figure for the context, an answer that is cut off short of its limit can only have filled it.
      const total = (tokens?.inputTokens ?? 0) + (tokens?.outputTokens ?? 0);
      const filled = model.context ? total >= model.context.tokens * NEARLY_ALL : !usedAll;
      if (filled && (await exchange.shorten?.(0, model))) return "again";
      if (shortfall && usedAll) return { kind: "unanswered", outcome: shortfall };
    }
    if (usedAll && (tokens || ending?.kind === "cut_off")) this.sizing.allowMore();
    return { kind: "answered", value, choice: model };
  }

  private async judgeFailure<Value>(
    failure: Failure,
    maxOutput: number,
    sending: Sending<Value>,
  ): Promise<TryResult<Value>> {
    const { model, exchange } = sending;
    const { endpoints } = this.shared;
    const askForLess = () => statedOutput(model, exchange.maxOutput) === undefined && this.sizing.allowLess(maxOutput);
    switch (failure.kind) {
      case "too_long":
        if (!exchange.shorten) return { ...failure, kind: "rejected" };
        // Many providers count the output limit towards the size of a request, so the larger of the two is reduced
        // first.
        if (!model.context && maxOutput > this.sizing.tokensIn(exchange.bytes(model)) && askForLess()) return "again";
        if ((await exchange.shorten(0, model)) || askForLess()) return "again";
        return denied(`${answerOf(model, failure)} The request can be made no shorter. ${contextAdvice(model)}`);
      case "too_much_output":
        return askForLess() ? "again" : { ...failure, kind: "rejected" };
      case "rejected":
        return { ...failure, kind: "rejected" };
      case "busy":
        if (await this.waitToRetry(failure.cause, sending, failure.retryAfterMs)) return "again";
        return failure.crashed ? this.judgeCrash(failure, sending) : endpoints.rest(model, failure);
      case "unreachable":
        // It may come back with other settings.
        this.studied = undefined;
        if (!endpoints.hasEverAnswered(model)) return endpoints.rest(model, failure);
        return (await this.waitToRetry(failure.cause, sending)) ? "again" : this.judgeCrash(failure, sending);
      default:
        return endpoints.rest(model, failure);
    }
  }

  /** The first crash counts as an outage. After that, the request is blamed if it fails right after another request succeeds. */
  private async judgeCrash<Value>(failure: Failure, sending: Sending<Value>): Promise<TryResult<Value>> {
    const { model } = sending;
    const { endpoints, suspects } = this.shared;
    const wasSuspect = suspects.has(this.suspect(model));
    suspects.add(this.suspect(model));
    const isUp =
      wasSuspect && (await this.tryOnce({ ...sending, exchange: canaryFor(model.api) })).kind === "performed";
    if (!isUp) return endpoints.rest(model, failure);
    const tried = await this.tryOnce(sending);
    if (tried.kind !== "failed" || !isCrash(tried.failure)) return this.judge(tried, sending);
    const cause = `${model.reference} failed again and again on this request: ${tried.failure.cause.replace(/\.?$/, ".")}`;
    return denied(`${cause} It answers others, so something in this one is the cause.`);
  }

  /** Returns false, at once, if the request has had all its retries or the wait would be long. */
  private async waitToRetry<Value>(cause: string, sending: Sending<Value>, askedMs?: number): Promise<boolean> {
    const { model, signal, pauses } = sending;
    const backoff = pauses.shift();
    if (backoff === undefined || (askedMs ?? 0) > LONGEST_RETRY_AFTER_MS) return false;
    if (askedMs) this.shared.endpoints.queueOf(model).closeFor(askedMs);
    const wait = pause(this.shared.clock, askedMs ?? backoff, signal);
    await this.caller.whileWaiting("endpoint_rest", `Retrying ${model.reference}: ${cause}`, wait);
    return true;
  }

  private suspect({ reference }: Model): string {
    return `${this.caller.run.cardId} ${reference}`;
  }
}

interface Sending<Value> {
  model: Model;
  exchange: Exchange<Value>;
  signal: AbortSignal;
  /** The pause before each remaining retry. */
  pauses: number[];
}

function isCrash(failure: Failure): boolean {
  return failure.kind === "unreachable" || (failure.kind === "busy" && failure.crashed);
}

function denied(text: string): ModelFailure {
  return { kind: "denied", text };
}
