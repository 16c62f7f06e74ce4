import { Coins } from "lucide-react";
import { useMay } from "@/components/data/me";
import { useKindOf } from "@/components/data/profiles";
import { describeBriefly } from "@/components/status/usage";
import { Figure } from "@/components/ui/chip";
import { Popover } from "@/components/ui/popover";
import { isAgent } from "@/lib/board/profile";
import type { SwarmResult } from "@/lib/contract/views";
import { BudgetForm } from "./budget-form";
import { limitsOf } from "./limits";
import { LimitMeter, Spending } from "./spending";

/** Spend against budget, which opens to the details. A swarm of commands has nothing to meter. */
export function SwarmBudget({ swarm }: { swarm: SwarmResult }) {
  const kindOf = useKindOf();
  const mayFund = useMay()("setSwarmBudget");
  const [limit] = limitsOf(swarm);
  if (!limit && !swarm.cards.some((card) => isAgent({ kind: kindOf(card) }))) return null;

  const trigger = (
    <button type="button" className="-mx-1.5 flex h-7 items-center gap-2 rounded-md px-1.5 hover:bg-hover">
      <span className="sr-only">Spending:</span>
      <Figure icon={Coins}>
        {limit?.text ?? (describeBriefly(swarm.usage) || (mayFund ? "Set a budget" : "Nothing spent"))}
      </Figure>
      {limit && <LimitMeter limit={limit} className="w-10" />}
    </button>
  );
  return (
    <Popover label="The swarm’s spending" trigger={trigger}>
      {(close) => (
        <>
          <h2 className="font-semibold">The swarm’s spending</h2>
          <Spending spender={swarm} />
          {mayFund && (
            <>
              <hr />
              <BudgetForm verb="setSwarmBudget" spender={swarm} label="Set the budget" onSaved={close} />
            </>
          )}
        </>
      )}
    </Popover>
  );
}
