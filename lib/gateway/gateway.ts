import type { ModelFacts } from "../board/model-facts";
import { chainOf } from "../board/profile";
import type { Outcome } from "../board/run";
import { findModel, type ModelChoice, missingKey } from "../config/models";
import { Budgets } from "./budgets";
import type { Caller } from "./caller";
import { missingPrice } from "./cost";
import { Endpoints, type GatewayOptions } from "./endpoints";
import type { Exchange, Model, Sent } from "./exchange";
import { ModelClient, type Shared } from "./model-client";
import { Models } from "./models";
import type { ModelFailure } from "./rests";

/** What the gateway remembers of one run. */
interface RunState {
  clients: Map<string, ModelClient>;
  lastUsed?: string;
}

/** All model traffic that Muster can see passes through here, for limits, retries, fallback, metering and budgets. */
export class Gateway {
  readonly budgets: Budgets;
  private readonly shared: Shared;
  private readonly runs = new WeakMap<Caller, RunState>();

  constructor(private readonly options: GatewayOptions) {
    const { store, clock, config } = options;
    const models = new Models();
    this.budgets = new Budgets(store, clock);
    this.shared = { endpoints: new Endpoints(options), budgets: this.budgets, models, clock, suspects: new Set() };
    config.changed.listen(() => models.forget());
  }

  /** Tries the run's models in order, until one answers. */
  async send<Value>(caller: Caller, exchange: Exchange<Value>): Promise<Sent<Value>> {
    const signal = exchange.signal ? AbortSignal.any([caller.signal, exchange.signal]) : caller.signal;
    const modelFailures: ModelFailure[] = [];
    try {
      for (const reference of chainOf(caller.run.profile)) {
        const choice = this.choose(reference, caller);
        if ("api" in choice) this.announce(caller, reference, modelFailures);
        const result = "api" in choice ? await this.clientOf(caller, reference).send(choice, exchange, signal) : choice;
        if (!("text" in result)) return result;
        modelFailures.push(result);
        if (exchange.isCommitted?.()) break;
      }
      return { kind: "unanswered", outcome: outcomeOf(modelFailures) };
    } catch (error) {
      if (signal.aborted) return { kind: "unanswered", outcome: { kind: "cancelled" } };
      throw error;
    }
  }

  /** The model that the run's next request will go to first, if there is one. */
  async firstModel(caller: Caller): Promise<Model | undefined> {
    const choices = chainOf(caller.run.profile).map((reference) => this.choose(reference, caller));
    const choice = choices.find((each) => "api" in each);
    return choice && this.clientOf(caller, choice.reference).study(choice, caller.signal);
  }

  loads() {
    return this.shared.endpoints.loads();
  }

  factsOf(choice: ModelChoice): ModelFacts {
    return this.shared.models.factsOf(choice);
  }

  private choose(reference: string, caller: Caller): ModelChoice | ModelFailure {
    const { config, env, clock } = this.options;
    const { rests } = this.shared.endpoints;
    const choice = findModel(reference, config.current);
    if (typeof choice === "string") return { kind: "setup", text: choice };
    const unpriced = missingPrice(choice);
    const missing = missingKey(choice, env) ?? (unpriced && this.budgets.hasDollarLimit(caller.run) && unpriced);
    if (missing) return { kind: "setup", text: missing };
    if (caller.insists && !this.stateOf(caller).clients.has(reference)) rests.end(choice);
    return rests.of(choice, clock.now(), reference === chainOf(caller.run.profile).at(-1)) ?? choice;
  }

  private announce(caller: Caller, reference: string, modelFailures: ModelFailure[]): void {
    const state = this.stateOf(caller);
    const before = state.lastUsed ?? chainOf(caller.run.profile)[0];
    state.lastUsed = reference;
    const cause = modelFailures.at(-1)?.text;
    if (before !== reference)
      caller.notice(cause ? `Falling back to ${reference}. ${cause}` : `Trying ${reference} again.`);
  }

  private clientOf(caller: Caller, reference: string): ModelClient {
    const { clients } = this.stateOf(caller);
    const client = clients.get(reference) ?? new ModelClient(caller, this.shared);
    clients.set(reference, client);
    return client;
  }

  private stateOf(caller: Caller): RunState {
    const state = this.runs.get(caller) ?? { clients: new Map() };
    this.runs.set(caller, state);
    return state;
  }
}

/** If any model of the chain may recover with time, the card waits for it. */
function outcomeOf(modelFailures: ModelFailure[]): Outcome {
  const text = [...new Set(modelFailures.map((modelFailure) => modelFailure.text))].join(" ");
  const times = modelFailures.flatMap((modelFailure) => (modelFailure.kind === "passing" ? modelFailure.until : []));
  if (times.length > 0) return { kind: "deferred", reason: text, until: Math.min(...times) };
  if (modelFailures.some(({ kind }) => kind === "denied")) return { kind: "failed", error: text };
  return { kind: "blocked", on: "attention", question: `${text} Then retry.` };
}
