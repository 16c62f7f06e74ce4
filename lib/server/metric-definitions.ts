interface Definition {
  type: "gauge" | "counter" | "histogram";
  help: string;
  labelNames?: string[];
}

export const METRICS = {
  muster_swarms: { type: "gauge", help: "Swarms and loose cards that are not shelved.", labelNames: ["status"] },
  muster_cards: {
    type: "gauge",
    help: "The cards of swarms that are neither all done nor shelved.",
    labelNames: ["status"],
  },
  muster_workers_busy: { type: "gauge", help: "The server's slots for workers that are in use." },
  muster_workers_limit: { type: "gauge", help: "The server's slots for workers." },
  muster_tools_busy: { type: "gauge", help: "The server's slots for tools that are in use." },
  muster_tools_limit: { type: "gauge", help: "The server's slots for tools." },
  muster_endpoint_requests: { type: "gauge", help: "Model requests in flight.", labelNames: ["endpoint"] },
  muster_dispatcher_up: { type: "gauge", help: "1, or 0 while the dispatcher cannot commit." },
  muster_config_faults: { type: "gauge", help: "Faults in the config file." },
  muster_database_bytes: { type: "gauge", help: "The size of the database and its write-ahead log." },
  muster_disk_free_bytes: { type: "gauge", help: "Free room on the home's disk." },
  muster_card_changes_total: {
    type: "counter",
    help: "Changes to cards since the first scrape, by the status that they left them in.",
    labelNames: ["status"],
  },
  muster_model_requests_total: { type: "counter", help: "All model requests on record.", labelNames: ["model"] },
  muster_model_tokens_total: {
    type: "counter",
    help: "The tokens of all model requests, as input, output and cached. Input includes cached.",
    labelNames: ["model", "kind"],
  },
  muster_model_usd_total: {
    type: "counter",
    help: "The cost of all model requests that have a price.",
    labelNames: ["model"],
  },
  muster_http_request_duration_seconds: {
    type: "histogram",
    help: "The time until an answer begins, with any wait that was asked for, since the first scrape.",
    labelNames: ["method", "route", "status"],
  },
} satisfies Record<string, Definition>;

export type MetricName = keyof typeof METRICS;

export function definitionOf(name: MetricName): Required<Definition> & { name: MetricName } {
  return { name, labelNames: [], ...METRICS[name] };
}
