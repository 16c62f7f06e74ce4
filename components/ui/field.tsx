import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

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

export function Input(props: ComponentProps<"input">) {
  return <input autoComplete="off" className={clsx(CONTROL, "h-8")} {...props} />;
}

export function TextArea({ code, ...props }: ComponentProps<"textarea"> & { code?: boolean }) {
  return <textarea spellCheck={!code} className={clsx(CONTROL, "py-1.5", code && "font-mono text-sm")} {...props} />;
}

export function Select(props: ComponentProps<"select">) {
  return (
    <span className="relative block">
      <select className={clsx(CONTROL, "h-8 appearance-none truncate pr-7")} {...props} />
      <ChevronDown className="pointer-events-none absolute top-2.5 right-2 text-faint" />
    </span>
  );
}
