import { type ReactNode, useState } from "react";
import { useVerb } from "@/components/data/verbs";
import { SubmitButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, Kept } from "@/components/ui/form";
import { type Spender, suggestBudget, type Unit } from "./limits";
import { readBudget } from "./typed-budget";

interface BudgetFormProps {
  verb: "setCardBudget" | "setSwarmBudget";
  spender: Spender;
  label: string;
  /** The budget has stopped the work, so a lower one would be of no use. */
  raises?: boolean;
  onSaved?: () => void;
  /** They stand beside its button. */
  children?: ReactNode;
}

export function BudgetForm({ verb, spender, label, raises = false, onSaved, children }: BudgetFormProps) {
  const { id, budget } = spender;
  const { mutate, isPending } = useVerb();
  const [typed, setTyped] = useState<Partial<Record<Unit, string>>>({});
  const suggested = suggestBudget(spender);
  const textOf = (unit: Unit) =>
    typed[unit] ?? suggested[unit]?.toLocaleString("en", { maximumFractionDigits: 6 }) ?? "";

  const { change, fault } = readBudget({ tokens: textOf("tokens"), usd: textOf("usd") }, budget, raises);
  const ready = !fault && (change.tokens ?? change.usd) !== undefined && !isPending;

  const field = (unit: Unit) => (
    <Input
      inputMode="decimal"
      placeholder="No limit"
      value={textOf(unit)}
      onText={(text) => setTyped({ ...typed, [unit]: text })}
    />
  );

  return (
    <Form
      className="space-y-2"
      keep={`${label} ${id}`}
      onSend={() => ready && mutate({ name: verb, input: { id, ...change } }, { onSuccess: onSaved })}
    >
      <Kept />
      <div className="flex max-w-sm gap-2">
        <Field label="Tokens">{field("tokens")}</Field>
        <Field label="US dollars">{field("usd")}</Field>
      </div>
      {fault ? (
        <p role="alert" className="text-red text-sm">
          {fault}
        </p>
      ) : (
        <p className="text-faint text-sm">Each is a total. Empty one to remove that limit.</p>
      )}
      <div className="flex flex-wrap gap-2">
        <SubmitButton label={label} disabled={!ready} />
        {children}
      </div>
    </Form>
  );
}
