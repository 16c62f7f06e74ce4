import { formatDollars, formatTokens } from "@/components/status/usage";
import type { Usage } from "@/lib/board/usage";
import type { BudgetView } from "@/lib/contract/views";

export type Unit = "tokens" | "usd";

/** A card or a swarm. */
export interface Spender {
  id: string;
  budget: BudgetView;
  usage: Usage;
}

export interface Limit {
  unit: Unit;
  amount: number;
  fraction: number;
  /** "12K of 5M tokens". */
  text: string;
}

/** Enough for a few more requests, however small the budget was. */
const LEAST_RAISE = { tokens: 50_000, usd: 0.25 };

/** The limits that are set, with the one nearest to its end first. */
export function limitsOf({ budget: { tokens, usd, spentTokens, spentUsd }, usage }: Spender): Limit[] {
  const limits: Limit[] = [];
  const add = (unit: Unit, amount: number, spent: number, text: string) =>
    limits.push({ unit, amount, fraction: amount > 0 ? spent / amount : 1, text });
  if (usd !== null) add("usd", usd, spentUsd, describeDollars(spentUsd, usd, usage));
  if (tokens !== null)
    add("tokens", tokens, spentTokens, `${formatTokens(spentTokens)} of ${formatTokens(tokens)} tokens`);
  return limits.sort((a, b) => b.fraction - a.fraction);
}

/** Only priced requests count against the limit, so without every price the sum is a floor. */
function describeDollars(spent: number, limit: number, { usd: cost, inputTokens }: Usage): string {
  if (cost !== null) return `${formatDollars(spent)} of ${formatDollars(limit)}`;
  if (spent >= 0.01) return `At least ${formatDollars(spent)} of ${formatDollars(limit)}`;
  return `${formatDollars(limit)} budget${inputTokens > 0 ? ", cost unknown" : ""}`;
}

/** About double for whichever limit is running out, and the others as they are. With none set, one in tokens. */
export function suggestBudget(spender: Spender): Partial<Record<Unit, number>> {
  const { spentTokens, spentUsd } = spender.budget;
  const limits = limitsOf(spender);
  const fullest = limits[0]?.fraction;
  if (fullest === undefined) return { tokens: roundUp(Math.max(1_000_000, spentTokens * 2)) };
  return Object.fromEntries(
    limits.map(({ unit, amount, fraction }) => {
      const base = Math.max(amount, unit === "usd" ? spentUsd : spentTokens);
      const runsOut = fraction >= Math.min(fullest, 0.75);
      return [unit, runsOut ? roundUp(base + Math.max(base, LEAST_RAISE[unit])) : amount];
    }),
  );
}

/** To a figure that a person would choose: 1, 1.5, 2, 2.5 and so on, times a power of ten. */
function roundUp(amount: number): number {
  const step = 10 ** Math.floor(Math.log10(amount)) / 2;
  return Number((Math.ceil(amount / step) * step).toPrecision(2));
}
