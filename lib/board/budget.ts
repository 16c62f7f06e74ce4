import { z } from "zod";
import { amount, wholeNumber } from "./fields";

/** As it is written in a plan or a config. */
export const budgetSchema = z.strictObject({
  tokens: wholeNumber(1).optional().describe("Input and output tokens, not counting cached ones."),
  usd: amount.optional().describe("The cost of the requests that have a price."),
});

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
  return { budgetTokens: own.budgetTokens ?? inherited.budgetTokens, budgetUsd: own.budgetUsd ?? inherited.budgetUsd };
}
