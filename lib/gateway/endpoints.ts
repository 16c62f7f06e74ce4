import { withoutSecret } from "../config/censor";
import type { LiveConfig } from "../config/live-config";
import type { ModelChoice } from "../config/models";
import { proxyOf } from "../config/proxy";
import type { Store } from "../store/store";
import type { Clock } from "../system/clock";
import type { Caller } from "./caller";
import { classify, type Failure } from "./errors";
import { type Connection, ProviderError } from "./exchange";
import { RequestQueue } from "./request-queue";
import { type ModelFailure, Rests } from "./rests";
import { fetchThrough } from "./transport";

export interface GatewayOptions {
  store: Store;
  config: LiveConfig;
  clock: Clock;
  env: NodeJS.ProcessEnv;
}

/** The endpoints' state that all runs share: their queues, their rests, and whether they have ever answered. */
export class Endpoints {
  readonly rests = new Rests();
  private readonly queues = new Map<string, RequestQueue>();
  /** The addresses that have answered in any way since the server started. */
  private readonly reached = new Set<string>();

  constructor(private readonly options: GatewayOptions) {
    options.config.changed.listen(() => {
      this.rests.clear();
      for (const queue of this.queues.values()) queue.advance();
    });
  }

  /** The load of each endpoint that has had a request since the server started. */
  loads() {
    return [...this.queues].map(([name, { load }]) => ({ name, ...load }));
  }

  async connect({ endpoint }: ModelChoice, { run }: Caller): Promise<Connection> {
    const { config, env } = this.options;
    const apiKey = endpoint.keyEnv && env[endpoint.keyEnv]?.trim();
    return { apiKey, fetch: await fetchThrough(proxyOf(run.profile, config.current), env) };
  }

  queueOf({ endpointName: name }: ModelChoice): RequestQueue {
    const { config, clock } = this.options;
    const queue = this.queues.get(name) ?? new RequestQueue(() => config.current.endpoints?.[name] ?? {}, clock);
    this.queues.set(name, queue);
    return queue;
  }

  hasEverAnswered({ url }: ModelChoice): boolean {
    return this.reached.has(url) || this.options.store.requests.everAnsweredAt(url);
  }

  noteAnswer(choice: ModelChoice): void {
    this.reached.add(choice.url);
    this.rests.afterAnswer(choice);
  }

  noteError(error: unknown, choice: ModelChoice, { apiKey }: Connection): Failure {
    const now = this.options.clock.now();
    if (!(error instanceof ProviderError)) return classify(error, now);
    this.reached.add(choice.url);
    return classify(new ProviderError(error.status, error.headers, withoutSecret(error.body, apiKey)), now);
  }

  /** Gives up on a model for now, on behalf of every run. */
  rest(choice: ModelChoice, failure: Failure): ModelFailure {
    const { rests } = this;
    const now = this.options.clock.now();
    const answered = answerOf(choice, failure);
    if (failure.kind === "quota") return rests.afterQuota(choice, failure.of, answered, now, failure.retryAfterMs);
    if (failure.kind === "busy") return rests.afterOutage(choice, answered, now, failure.retryAfterMs);
    if (failure.kind !== "unreachable") {
      const text = `${answered} Check the endpoint's url, its key and the model's name.`;
      return rests.afterFault(choice, { kind: "denied", text }, now);
    }
    const { origin, pathname } = new URL(choice.url);
    const silent = `The endpoint "${choice.endpointName}" does not answer at ${origin}${pathname} (${failure.cause}).`;
    if (this.hasEverAnswered(choice)) return rests.afterOutage(choice, silent, now);
    // Waiting all night would not mend a mistyped address.
    return rests.afterFault(choice, { kind: "setup", text: `${silent} Check its url, and that it is running.` }, now);
  }
}

export function answerOf({ reference }: ModelChoice, { cause }: Failure): string {
  return `${reference} answered: ${cause.replace(/\.?$/, ".")}`;
}
