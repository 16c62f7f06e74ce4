import type { ComponentProps, ReactNode } from "react";

export function Choices({ legend, hint, children }: { legend: string; hint?: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-sm text-soft">{legend}</legend>
      <div className="flex flex-wrap gap-1.5">{children}</div>
      {hint && <p className="mt-1 text-faint text-sm">{hint}</p>}
    </fieldset>
  );
}

/** A checkbox or a radio button. One that has a description is a tile. */
export function Choice({
  label,
  description,
  ...props
}: ComponentProps<"input"> & { label: string; description?: string }) {
  return (
    <label className="flex max-w-full cursor-pointer gap-2 rounded-md border px-2.5 py-1.5 hover:border-line-strong has-[small]:grow has-[small]:basis-60 has-checked:border-accent has-checked:bg-accent/5">
      <input className="mt-[3px] size-3.5 shrink-0 accent-accent-solid" {...props} />
      <span className="wrap-anywhere min-w-0">
        <span className="font-medium">{label}</span>
        {description && <small className="block text-sm text-soft">{description}</small>}
      </span>
    </label>
  );
}

interface RadiosProps<Value> {
  legend: string;
  hint?: string;
  name: string;
  options: { value: Value; label: string; description?: string }[];
  chosen: Value | undefined;
  onChoose: (value: Value) => void;
}

export function Radios<Value>({ legend, hint, name, options, chosen, onChoose }: RadiosProps<Value>) {
  return (
    <Choices legend={legend} hint={hint}>
      {options.map(({ value, ...words }) => (
        <Choice
          key={String(value)}
          type="radio"
          name={name}
          {...words}
          checked={value === chosen}
          onChange={() => onChoose(value)}
        />
      ))}
    </Choices>
  );
}
