import { Refusal } from "../../board/refusal";
import { count } from "../../board/words";
import type { BudgetView } from "../../contract/views";
import { findCard, unlessMissing } from "./find-card";
import { perform, type VerbOptions } from "./verb";

export function budget(id: string, { tokens, usd, ...options }: VerbOptions & { tokens?: number; usd?: number }) {
  if (tokens === undefined && usd === undefined) throw new Refusal("bad_input", "Give --tokens, --usd or both.");
  return perform(options, async (client) => {
    const swarm = await unlessMissing(client.setSwarmBudget({ id, tokens, usd }));
    const result =
      swarm ?? (await client.setCardBudget({ id: (await findCard(client, id, "swarm or card")).id, tokens, usd }));
    return {
      result,
      sentence: `The ${swarm ? "swarm" : "card"} "${result.title}" has spent ${describe(result.budget)}.`,
    };
  });
}

function describe({ tokens, usd, spentTokens, spentUsd }: BudgetView): string {
  const ofTokens = tokens === null ? [] : [`${spentTokens.toLocaleString("en")} of ${count(tokens, "token")}`];
  const ofUsd = usd === null ? [] : [`$${spentUsd.toFixed(2)} of $${usd}`];
  return [...ofTokens, ...ofUsd].join(" and ");
}
