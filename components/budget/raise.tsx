import type { ReactNode } from "react";
import { useCard } from "@/components/data/cards";
import { useSwarm } from "@/components/data/swarms";
import { BudgetForm } from "./budget-form";

/* A card that a budget has stopped says so in words. The figures to start from are on the card or the swarm itself. */

interface RaiseProps {
  id: string;
  children?: ReactNode;
}

export function RaiseCardBudget({ id, ...props }: RaiseProps) {
  const { data: card } = useCard(id);
  return card && <BudgetForm verb="setCardBudget" spender={card} label="Raise the card’s budget" raises {...props} />;
}

export function RaiseSwarmBudget({ id, ...props }: RaiseProps) {
  const { data: swarm } = useSwarm(id);
  return (
    swarm && <BudgetForm verb="setSwarmBudget" spender={swarm} label="Raise the swarm’s budget" raises {...props} />
  );
}
