import { statfsSync, statSync } from "node:fs";
import client from "prom-client";
import { SWARM_STATUSES } from "../board/swarm";
import { CARD_STATUSES } from "../board/transitions";
import type { Signal } from "../system/signal";
import type { Answer } from "./answers";
import { definitionOf, type MetricName } from "./metric-definitions";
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
  const gauge = (name: MetricName, read: () => Sample[]) =>
    new client.Gauge({
      ...definitionOf(name),
      registers: [registry],
      collect() {
        this.reset();
        for (const [value, labels = {}] of read()) this.inc(labels, value);
      },
    });
  const status = () => statusOf(runtime);
  const noneOf = (statuses: readonly string[]) => statuses.map((each): Sample => [0, { status: each }]);

  gauge("muster_swarms", () => [
    ...noneOf(SWARM_STATUSES),
    ...store.totals.swarms().map(({ count, ...labels }): Sample => [count, labels]),
  ]);
  gauge("muster_cards", () => {
    const counts = new Map(CARD_STATUSES.map((each) => [each, 0]));
    for (const { card } of dispatcher.scheduler.graph.cards.values()) {
      counts.set(card.status, (counts.get(card.status) ?? 0) + 1);
    }
    return [...counts].map(([each, count]) => [count, { status: each }]);
  });
  for (const kind of ["workers", "tools"] as const) {
    gauge(`muster_${kind}_busy`, () => [[status()[kind].busy]]);
    gauge(`muster_${kind}_limit`, () => [[status()[kind].limit]]);
  }
  gauge("muster_endpoint_requests", () => status().endpoints.map(({ name, busy }) => [busy, { endpoint: name }]));
  gauge("muster_dispatcher_up", () => [[Number(dispatcher.error === null)]]);
  gauge("muster_config_faults", () => [[status().config.faults.length]]);
  gauge("muster_database_bytes", () =>
    ["", "-wal"].map((suffix) => [statSync(home.database + suffix, { throwIfNoEntry: false })?.size ?? 0]),
  );
  gauge("muster_disk_free_bytes", () => {
    const { bavail, bsize } = statfsSync(home.root);
    return [[bavail * bsize]];
  });
}

function addCounters(registry: client.Registry, { store, dispatcher }: Runtime, answered: Signal<Answer>): void {
  const registers = [registry];
  const counter = (name: MetricName, collect?: () => void) =>
    new client.Counter({ ...definitionOf(name), registers, collect });

  const changes = counter("muster_card_changes_total");
  for (const status of CARD_STATUSES) changes.inc({ status }, 0);
  dispatcher.told.listen((facts) => {
    for (const fact of facts) if (fact.kind === "card_changed") changes.inc({ status: fact.card.status });
  });

  let counted = 0;
  // Metrics are collected in the order in which they were made, so this one brings the next two up to date.
  const requests = counter("muster_model_requests_total", () => {
    for (const { model, last, ...sums } of store.totals.requestsAfter(counted)) {
      requests.inc({ model }, sums.requests);
      for (const kind of ["input", "output", "cached"] as const) tokens.inc({ model, kind }, sums[kind]);
      usd.inc({ model }, sums.usd);
      counted = Math.max(counted, last);
    }
  });
  const tokens = counter("muster_model_tokens_total");
  const usd = counter("muster_model_usd_total");

  const durations = new client.Histogram({
    ...definitionOf("muster_http_request_duration_seconds"),
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers,
  });
  answered.listen(({ ms, ...labels }) => durations.observe(labels, ms / 1000));
}
