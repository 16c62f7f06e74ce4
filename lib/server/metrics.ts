import { statfsSync, statSync } from "node:fs";
import client from "prom-client";
import { SWARM_STATUSES } from "../board/swarm";
import { CARD_STATUSES } from "../board/transitions";
import type { Signal } from "../system/signal";
import type { Answer } from "./answers";
import type { Runtime } from "./runtime";
import { statusOf } from "./status";

export interface Metrics {
  contentType: string;
  read(): Promise<string>;
}

type Sample = [value: number, labels?: Record<string, string>];

/** Made at the first scrape, and counting from then, so that a server which nobody scrapes pays nothing. */
export function startMetrics(runtime: Runtime, answered: Signal<Answer>): Metrics {
  const registry = new client.Registry();
  client.collectDefaultMetrics({ register: registry });
  addGauges(registry, runtime);
  addCounters(registry, runtime, answered);
  return { contentType: registry.contentType, read: () => registry.metrics() };
}

function addGauges(registry: client.Registry, runtime: Runtime): void {
  const { store, home, dispatcher } = runtime;
  const gauge = (name: string, help: string, labelNames: string[], read: () => Sample[]) =>
    new client.Gauge({
      name: `muster_${name}`,
      help,
      labelNames,
      registers: [registry],
      collect() {
        this.reset();
        for (const [value, labels = {}] of read()) this.inc(labels, value);
      },
    });
  const status = () => statusOf(runtime);
  const noneOf = (statuses: readonly string[]) => statuses.map((each): Sample => [0, { status: each }]);

  gauge("swarms", "Swarms and loose cards that are not shelved.", ["status"], () => [
    ...noneOf(SWARM_STATUSES),
    ...store.totals.swarms().map(({ count, ...labels }): Sample => [count, labels]),
  ]);
  gauge("cards", "The cards of swarms that are neither all done nor shelved.", ["status"], () => {
    const counts = new Map(CARD_STATUSES.map((each) => [each, 0]));
    for (const { card } of dispatcher.scheduler.graph.cards.values()) {
      counts.set(card.status, (counts.get(card.status) ?? 0) + 1);
    }
    return [...counts].map(([each, count]) => [count, { status: each }]);
  });
  for (const kind of ["workers", "tools"] as const) {
    gauge(`${kind}_busy`, `The server's slots for ${kind} that are in use.`, [], () => [[status()[kind].busy]]);
    gauge(`${kind}_limit`, `The server's slots for ${kind}.`, [], () => [[status()[kind].limit]]);
  }
  gauge("endpoint_requests", "Model requests in flight.", ["endpoint"], () =>
    status().endpoints.map(({ name, busy }) => [busy, { endpoint: name }]),
  );
  gauge("dispatcher_up", "0 while it cannot commit.", [], () => [[Number(dispatcher.error === null)]]);
  gauge("config_faults", "Faults in the config file.", [], () => [[status().config.faults.length]]);
  gauge("database_bytes", "The database and its write-ahead log.", [], () =>
    ["", "-wal"].map((suffix) => [statSync(home.database + suffix, { throwIfNoEntry: false })?.size ?? 0]),
  );
  gauge("disk_free_bytes", "Room on the home's disk.", [], () => {
    const { bavail, bsize } = statfsSync(home.root);
    return [[bavail * bsize]];
  });
}

function addCounters(registry: client.Registry, { store, dispatcher }: Runtime, answered: Signal<Answer>): void {
  const registers = [registry];
  const counter = (name: string, help: string, labelNames: string[], collect?: () => void) =>
    new client.Counter({ name: `muster_${name}_total`, help, labelNames, registers, collect });

  const changes = counter("card_changes", "Changes to cards, by the status that they left them in.", ["status"]);
  for (const status of CARD_STATUSES) changes.inc({ status }, 0);
  dispatcher.told.listen((facts) => {
    for (const fact of facts) if (fact.kind === "card_changed") changes.inc({ status: fact.card.status });
  });

  let counted = 0;
  // Metrics are collected in the order in which they were made, so this one brings the next two up to date.
  const requests = counter("model_requests", "All model requests on record.", ["model"], () => {
    for (const { model, last, ...sums } of store.totals.requestsAfter(counted)) {
      requests.inc({ model }, sums.requests);
      for (const kind of ["input", "output", "cached"] as const) tokens.inc({ model, kind }, sums[kind]);
      usd.inc({ model }, sums.usd);
      counted = Math.max(counted, last);
    }
  });
  const tokens = counter("model_tokens", "Their tokens. Input includes cached.", ["model", "kind"]);
  const usd = counter("model_usd", "What those with a price cost.", ["model"]);

  const durations = new client.Histogram({
    name: "muster_http_request_duration_seconds",
    help: "Until the answer begins, which includes any wait that was asked for.",
    labelNames: ["method", "route", "status"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers,
  });
  answered.listen(({ ms, ...labels }) => durations.observe(labels, ms / 1000));
}
