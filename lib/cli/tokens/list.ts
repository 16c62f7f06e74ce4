import { count } from "../../board/words";
import type { TokenView } from "../../contract/tokens";
import type { BudgetView } from "../../contract/views";
import { connect } from "../connect";
import { oneLine } from "../terminal";

const HEADINGS = ["NAME", "ROLE", "STATUS", "BOARDS", "PROFILES", "LEFT TODAY"];

export async function list({ json }: { json?: boolean }): Promise<void> {
  const result = await (await connect()).client.listTokens({});
  if (json) return console.log(JSON.stringify(result, null, 2));
  if (result.tokens.length === 0) return console.log("No tokens yet. Create one with `muster token --role agent`.");

  const rows = [HEADINGS, ...result.tokens.map((token) => cellsOf(token).map(oneLine))];
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  for (const row of rows)
    console.log(
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    );
}

function cellsOf({ name, role, status, boards, profiles, dailyBudget }: TokenView): string[] {
  return [
    name,
    role,
    status,
    boards?.join(", ") ?? "all",
    profiles?.join(", ") ?? "all",
    dailyBudget ? describeLeft(dailyBudget) : "no limit",
  ];
}

function describeLeft({ tokens, usd, spentTokens, spentUsd }: BudgetView): string {
  const left = [
    tokens !== null && count(Math.max(0, tokens - spentTokens), "token"),
    usd !== null && `$${Math.max(0, usd - spentUsd).toFixed(2)}`,
  ];
  return left.filter(Boolean).join(", ");
}
