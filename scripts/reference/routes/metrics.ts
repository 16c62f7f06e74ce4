import { definitionOf, METRICS, type MetricName } from "../../../lib/server/metric-definitions";
import { type Block, code, heading, table } from "../markdown";

export function metrics(): Block {
  const rows = (Object.keys(METRICS) as MetricName[])
    .map(definitionOf)
    .map(({ name, type, labelNames, help }) => [code(name), type, labelNames.map(code).join(", "), help]);
  return [
    heading(2, "Metrics"),
    "`GET /metrics` answers in Prometheus's format. It needs an owner's token, or a reviewer's that is not narrowed, which Prometheus can read from the `credentials_file` of its `authorization`. The usual `process_` and `nodejs_` metrics come with these.",
    table(["Metric", "Type", "Labels", "Meaning"], rows),
  ];
}
