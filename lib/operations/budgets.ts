import { type Budget, type BudgetChange, checkAboveSpent, LIFTED, NO_LIMIT } from "../board/budget";
import { fundCard } from "../board/card";
import { refuseFaults, refuseInput } from "../board/refusal";
import { fundSwarm } from "../board/swarm";
import type { Handlers } from "./call";
import { changeCard } from "./cards";
import { listenersOf } from "./fan-out/family";
import { changeSwarm } from "./swarms";

export const budgetHandlers = {
  setCardBudget: ({ id, ...change }, call) =>
    changeCard(id, call, (tx, card) => {
      for (const each of [card, ...listenersOf(card, tx.store)]) {
        refuseFaults(checkAboveSpent(change, tx.store.requests.spentByCard(each.id), `The card "${each.key}"`));
        tx.changeCard(fundCard(each, changed(each, change, LIFTED)));
      }
    }),

  setSwarmBudget: ({ id, ...change }, call) =>
    changeSwarm(id, call, (tx, swarm) => {
      refuseFaults(checkAboveSpent(change, tx.store.requests.spentBySwarm(id), "The swarm"));
      tx.changeSwarm(fundSwarm(swarm, changed(swarm, change, null)));
      for (const card of tx.store.cards.overSwarmsBudget(id)) tx.changeCard(fundCard(card));
    }),
} satisfies Partial<Handlers>;

/** `removed` is what stands for a limit that is taken away. */
function changed({ budgetTokens, budgetUsd }: Budget, { tokens, usd }: BudgetChange, removed: number | null): Budget {
  if (tokens === undefined && usd === undefined) refuseInput('Give the new budget as "tokens", "usd" or both.');
  return {
    budgetTokens: tokens === NO_LIMIT ? removed : (tokens ?? budgetTokens),
    budgetUsd: usd === NO_LIMIT ? removed : (usd ?? budgetUsd),
  };
}
