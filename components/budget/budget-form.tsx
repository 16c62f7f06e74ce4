import { type ReactNode, useState } from "react";
import { useVerb } from "@/components/data/verbs";
import { SubmitButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, Kept } from "@/components/ui/form";
import { type Spender, suggestBudget, type Unit } from "./limits";

interface BudgetFormProps {
  verb: "setCardBudget" | "setSwarmBudget";
  spender: Spender;
  label: string;
  onSaved?: () => void;
  /** They stand beside its button. */
  children?: ReactNode;
}

export function BudgetForm({ verb, spender, label, onSaved, children }: BudgetFormProps) {
  const { id, budget } = spender;
  const { mutate, isPending } = useVerb();
  const [typed, setTyped] = useState<Partial<Record<Unit, string>>>({});
  const suggested = suggestBudget(spender);
  const textOf = (unit: Unit) =>
    typed[unit] ?? suggested[unit]?.toLocaleString("en", { maximumFractionDigits: 6 }) ?? "";

  // A limit that is sent unchanged would become the card's own, and stop following its profile.
  const changed = (unit: Unit) => (read(textOf(unit)) === budget[unit] ? undefined : read(textOf(unit)));
  const [tokens, usd] = [changed("tokens"), changed("usd")];
  const fault = faultIn(tokens, usd);
  const ready = !fault && (tokens ?? usd) !== undefined && !isPending;

  const field = (unit: Unit) => (
    <Input
      inputMode="decimal"
      placeholder={budget[unit]?.toLocaleString("en") ?? "No limit"}
      value={textOf(unit)}
      onText={(text) => setTyped({ ...typed, [unit]: text })}
    />
  );

  return (
    <Form
      className="space-y-2"
      keep={`${label} ${id}`}
      onSend={() => ready && mutate({ name: verb, input: { id, tokens, usd } }, { onSuccess: onSaved })}
    >
      <Kept />
      <div className="flex max-w-sm gap-2">
        <Field label="Tokens">{field("tokens")}</Field>
        <Field label="US dollars">{field("usd")}</Field>
      </div>
      {fault && (
        <p role="alert" className="text-red text-sm">
          {fault}
        </p>
      )}
      <div className="flex flex-wrap gap-2">
        <SubmitButton label={label} disabled={!ready} />
        {children}
      </div>
    </Form>
  );
}

/** Commas count only between thousands: "1,50" may mean one and a half, and must never be read as 150. */
function read(text: string): number | undefined {
  if (text.trim() === "") return undefined;
  return /^\$?(\d{1,3}(,\d{3})+|\d*)(\.\d*)?$/.test(text.trim()) ? Number(text.replace(/[$,]/g, "")) : Number.NaN;
}

function faultIn(tokens = 1, usd = 0): string | undefined {
  if (!Number.isSafeInteger(tokens) || tokens < 1) return "Write the tokens as a whole number, such as 500,000.";
  return Number.isFinite(usd) ? undefined : "Write the dollars as a number, such as 2.50.";
}
