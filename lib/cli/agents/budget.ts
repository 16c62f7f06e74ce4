import { Refusal } from "../../board/refusal";
import { count } from "../../board/words";
import type { BudgetView } from "../../contract/views";
import { findSubject } from "../find";
import { perform, type VerbOptions } from "./verb";

export function budget(name: string, { tokens, usd, ...options }: VerbOptions & { tokens?: number; usd?: number }) {
  if (tokens === undefined && usd === undefined) throw new Refusal("bad_input", "Give --tokens, --usd or both.");
  return perform(options, async (client) => {
    const { kind, id } = await findSubject(client, name);
    const result = await client[kind === "swarm" ? "setSwarmBudget" : "setCardBudget"]({ id, tokens, usd });
    return { result, sentence: `The ${kind} "${result.title}" has spent ${describe(result.budget)}.` };
  });
}

function describe({ tokens, usd, spentTokens, spentUsd }: BudgetView): string {
  const ofTokens = tokens === null ? [] : [`${spentTokens.toLocaleString("en")} of ${count(tokens, "token")}`];
  const ofUsd = usd === null ? [] : [`$${spentUsd.toFixed(2)} of $${usd}`];
  return [...ofTokens, ...ofUsd].join(" and ");
}
