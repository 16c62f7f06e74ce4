import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { TONES, type Tone } from "./tone";

/** A box in the current colour. */
export const TINTED = "rounded-lg border border-current/20 bg-current/5 px-3 py-2.5";

interface CalloutProps extends ComponentProps<"div"> {
  tone: Tone;
  icon: LucideIcon;
  heading: string;
}

export function Callout({ tone, icon: Icon, heading, className, children, ...props }: CalloutProps) {
  return (
    <div className={clsx(TINTED, TONES[tone], className)} {...props}>
      <p className="flex items-center gap-1.5 font-medium text-sm">
        <Icon />
        {heading}
      </p>
      <div className="wrap-anywhere mt-1 space-y-2 text-ink empty:hidden">{children}</div>
    </div>
  );
}
