import { Field, Input } from "@/components/ui/field";
import { humanize } from "@/components/ui/text";
import type { InputValues, PlanInput } from "@/lib/board/saved-plan";

/** Keeps an input's name apart from those of the form around it. */
const PREFIX = "input:";

/** One that is left empty takes its default. */
export function InputFields({ inputs, values }: { inputs: PlanInput[]; values?: InputValues }) {
  return inputs.map(({ name, description, default: fallback, required }) => (
    <Field key={name} label={humanize(name.replaceAll("-", "_"))} hint={description ?? undefined}>
      <Input
        name={PREFIX + name}
        required={required}
        defaultValue={values?.[name]}
        placeholder={required ? "Required" : fallback || "Optional"}
      />
    </Field>
  ));
}

export function inputsAmong(fields: Record<string, string | undefined>): InputValues {
  const given = Object.entries(fields).filter(([name]) => name.startsWith(PREFIX));
  return Object.fromEntries(given.map(([name, value = ""]) => [name.slice(PREFIX.length), value]));
}
