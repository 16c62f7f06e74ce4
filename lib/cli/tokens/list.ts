import { count, inDollars } from "../../board/words";
import type { TokenView } from "../../contract/tokens";
import type { BudgetView } from "../../contract/views";
import { connect } from "../connect";
import { table } from "../table";

const HEADINGS = ["NAME", "ROLE", "STATUS", "BOARDS", "PROFILES", "LEFT TODAY"];

export async function list({ json }: { json?: boolean }): Promise<void> {
  const result = await (await connect()).client.listTokens({});
  if (json) return console.log(JSON.stringify(result, null, 2));
  if (result.tokens.length === 0) return console.log("No tokens yet. Create one with `muster token --role agent`.");

  const columns = HEADINGS.map((heading) => ({ heading }));
  const rows = result.tokens.map((token) => ({ mark: token.status === "active" ? "●" : "○", cells: cellsOf(token) }));
  console.log(table(columns, rows));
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
    usd !== null && inDollars(Math.max(0, usd - spentUsd)),
  ];
  return left.filter(Boolean).join(", ");
}
