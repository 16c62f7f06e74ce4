import { z } from "zod";
import { amount, wholeNumber } from "./fields";
import type { Fault } from "./refusal";
import { inDollars } from "./words";

/** As it is written in a plan or a config. */
export const budgetSchema = z.strictObject({
  tokens: wholeNumber(1).optional().describe("The most input and output tokens, not counting cached ones."),
  usd: amount.optional().describe("The most US dollars."),
});

/** The word that removes a limit. Null would not do, since in a request it is the same as leaving the field out. */
export const NO_LIMIT = "none";

export const tokenLimit = z.union(
  [wholeNumber(1), z.literal(NO_LIMIT)],
  'must be a whole number, 1 or more, or "none"',
);
export const usdLimit = z.union([amount, z.literal(NO_LIMIT)], 'must be a number, 0 or more, or "none"');

/** A limit that is left out stays as it is. */
export const budgetChangeSchema = z.strictObject({
  tokens: tokenLimit.optional().describe('The new total of uncached tokens, above what is spent. "none" removes it.'),
  usd: usdLimit.optional().describe('The new total in US dollars, above what is spent. "none" removes it.'),
});

export type BudgetChange = z.output<typeof budgetChangeSchema>;

/** The value of a card's limit after a person removes it. Null would make the profile's limit apply again. */
export const LIFTED = Number.MAX_SAFE_INTEGER;

/** Null is no limit. */
export interface Budget {
  budgetTokens: number | null;
  budgetUsd: number | null;
}

export function budgetOf(written: z.output<typeof budgetSchema> | undefined): Budget {
  return { budgetTokens: written?.tokens ?? null, budgetUsd: written?.usd ?? null };
}

/** What counts against a budget: tokens that were not cached, and the cost of the requests that had a price. */
export interface Spending {
  tokens: number;
  usd: number;
}

/** The limits of `own` where it has them, and those of `inherited` elsewhere. */
export function overlay(own: Budget, inherited: Budget): Budget {
  const limit = (key: keyof Budget) => (own[key] === LIFTED ? null : (own[key] ?? inherited[key]));
  return { budgetTokens: limit("budgetTokens"), budgetUsd: limit("budgetUsd") };
}

/** A new limit must be above what has been spent, or nothing could continue. */
export function* checkAboveSpent(change: BudgetChange, spent: Spending, spender: string): Generator<Fault> {
  for (const unit of ["tokens", "usd"] as const) {
    const limit = change[unit];
    if (typeof limit !== "number" || spent[unit] === 0 || limit > spent[unit]) continue;
    const used = unit === "usd" ? inDollars(spent.usd) : `${spent.tokens.toLocaleString("en")} tokens`;
    yield {
      path: [unit],
      message: `${spender} has spent ${used} already. The limit is a total, so give more than that.`,
    };
  }
}
