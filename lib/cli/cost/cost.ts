import { describeSpent, describeUnknown, isIdle } from "../../contract/cost-words";
import type { Cost, CostGroup } from "../../contract/overview";
import { amount, dollars } from "../../contract/report-words";
import { localZone } from "../../system/time-zone";
import { connect } from "../connect";
import { type OutputOptions, printJson } from "../output";
import { plainTable } from "../table";

export async function cost({ since, by, json }: OutputOptions & { since?: number; by: CostGroup }): Promise<void> {
  const { client } = await connect();
  const result = await client.getCost({ since, by, timeZone: localZone() });
  if (json) return printJson(result);
  if (isIdle(result))
    return console.error(`No use of a model is on record${since === undefined ? "" : " in that time"}.`);
  console.log(tableOf(result, by));
  // A pipe gets only the rows.
  console.error(`\n${totalOf(result)}`);
}

function tableOf({ rows }: Cost, by: CostGroup): string {
  return plainTable(
    [...(by === "swarm" ? ["id", "board"] : []), by, "input", "output", "cost"],
    rows.map((row) => [
      ...(row.swarm ? [row.swarm.id, row.swarm.board] : []),
      row.name ?? (by === "model" ? "unknown" : "none"),
      ...[row.inputTokens, row.outputTokens].map((tokens) => amount(row.requests > 0 ? tokens : null)),
      describeSpent(row, dollars),
    ]),
  );
}

function totalOf(total: Cost): string {
  const tokens = `, for ${amount(total.inputTokens)} tokens in and ${amount(total.outputTokens)} out`;
  return `Total: ${describeSpent(total, dollars)}${total.requests > 0 ? tokens : ""}. ${describeUnknown(total)}`.trim();
}
