import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ChangeEvent, ComponentProps, ReactNode } from "react";

export const CONTROL =
  "block w-full rounded-md border border-line-strong bg-page px-2.5 -outline-offset-1 placeholder:text-faint";

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    <div className="min-w-0 flex-1">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label>
        <span className="mb-1 block font-medium text-sm text-soft">{label}</span>
        {children}
      </label>
      {hint && <p className="mt-1 text-faint text-sm">{hint}</p>}
    </div>
  );
}

interface TextProps {
  /** Called with the new value at each change. */
  onText?: (text: string) => void;
}

export function Input({ onText, ...props }: ComponentProps<"input"> & TextProps) {
  return <input autoComplete="off" className={clsx(CONTROL, "h-8")} onChange={withValue(onText)} {...props} />;
}

export function TextArea({ code, onText, ...props }: ComponentProps<"textarea"> & TextProps & { code?: boolean }) {
  const className = clsx(CONTROL, "py-1.5", code && "font-mono text-sm");
  return <textarea spellCheck={!code} className={className} onChange={withValue(onText)} {...props} />;
}

export function Select({ onText, ...props }: ComponentProps<"select"> & TextProps) {
  return (
    <span className="relative block">
      <select className={clsx(CONTROL, "h-8 appearance-none truncate pr-7")} onChange={withValue(onText)} {...props} />
      <ChevronDown className="pointer-events-none absolute top-2.5 right-2 text-faint" />
    </span>
  );
}

/** Options whose text is also their value. */
export function Options({ names }: { names: string[] }) {
  return names.map((name) => <option key={name}>{name}</option>);
}

function withValue(onText: TextProps["onText"]) {
  return onText && ((event: ChangeEvent<{ value: string }>) => onText(event.target.value));
}
