import { type BudgetChange, checkAboveSpent, NO_LIMIT } from "../../lib/board/budget";
import type { BudgetView } from "../../lib/contract/views";

type Texts = Record<keyof BudgetChange, string>;

/** What the form's fields would change, and why they cannot be sent. An empty field removes its limit. */
export function readBudget(
  texts: Texts,
  budget: BudgetView,
  raises: boolean,
): { change: BudgetChange; fault?: string } {
  // A limit that is sent unchanged would become the card's own, and stop following its profile.
  const changed = (unit: keyof Texts) => {
    const limit = read(texts[unit]);
    return limit === (budget[unit] ?? NO_LIMIT) ? undefined : limit;
  };
  const change = { tokens: changed("tokens"), usd: changed("usd") };
  return { change, fault: faultIn(change, budget, raises) };
}

/** Commas count only between thousands: "1,50" may mean one and a half, and must never be read as 150. */
function read(written: string): number | typeof NO_LIMIT {
  const text = written.trim();
  if (text === "" || text === NO_LIMIT) return NO_LIMIT;
  return /^\$?(\d{1,3}(,\d{3})+|\d+|(?=\.))(\.\d*)?$/.test(text) ? Number(text.replace(/[$,]/g, "")) : Number.NaN;
}

function faultIn(change: BudgetChange, budget: BudgetView, raises: boolean): string | undefined {
  const { tokens, usd } = change;
  if (typeof tokens === "number" && !(Number.isSafeInteger(tokens) && tokens > 0))
    return "Write the tokens as a whole number, such as 500,000.";
  if (typeof usd === "number" && !Number.isFinite(usd)) return "Write the dollars as a number, such as 2.50.";
  const [spent] = checkAboveSpent(change, { tokens: budget.spentTokens, usd: budget.spentUsd }, "It");
  if (spent || !raises) return spent?.message;
  const lowers = (unit: keyof Texts) => typeof change[unit] === "number" && change[unit] < (budget[unit] ?? 0);
  return lowers("tokens") || lowers("usd") ? "That is less than the limit that it has now. Give more." : undefined;
}
