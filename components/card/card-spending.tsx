import { Wallet } from "lucide-react";
import { useState } from "react";
import { BudgetForm } from "@/components/budget/budget-form";
import { Spending } from "@/components/budget/spending";
import { useMay } from "@/components/data/me";
import { Button } from "@/components/ui/button";
import type { CardDetail } from "@/lib/contract/views";
import { Section } from "./section";

export function CardSpending({ card }: { card: CardDetail }) {
  const [editing, setEditing] = useState(false);
  const may = useMay();
  const close = () => setEditing(false);
  return (
    <Section title="Spending">
      <Spending spender={card} />
      {editing ? (
        <BudgetForm verb="setCardBudget" spender={card} label="Set the budget" onSaved={close}>
          <Button variant="quiet" onClick={close}>
            Leave it
          </Button>
        </BudgetForm>
      ) : (
        card.status !== "done" &&
        may("setCardBudget") && (
          <Button icon={Wallet} onClick={() => setEditing(true)}>
            Change the budget
          </Button>
        )
      )}
    </Section>
  );
}
