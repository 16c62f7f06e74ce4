import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Kbd } from "./kbd";

const VARIANTS = {
  primary: "bg-accent-solid text-white shadow-card enabled:hover:brightness-95",
  plain: "border bg-raised shadow-card enabled:hover:border-line-strong",
  quiet: "text-soft enabled:hover:bg-hover enabled:hover:text-ink",
  danger: "border border-red/40 bg-red/5 text-red enabled:hover:border-red",
};

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  icon?: LucideIcon;
  shortcut?: string;
}

export function Button({ variant = "plain", icon: Icon, shortcut, className, children, ...props }: ButtonProps) {
  return (
    <button
      type="button"
      className={clsx(
        "inline-flex h-7 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium text-sm",
        "transition-colors disabled:opacity-55 pointer-coarse:h-9",
        children || shortcut ? "px-2.5" : "aspect-square",
        VARIANTS[variant],
        className,
      )}
      {...props}
    >
      {Icon && <Icon />}
      {children}
      {shortcut && <Kbd className="-mr-1">{shortcut}</Kbd>}
    </button>
  );
}

export function IconButton({ label, ...props }: ButtonProps & { label: string; icon: LucideIcon }) {
  return <Button variant="quiet" aria-label={label} title={label} {...props} />;
}

export function SubmitButton({ label, ...props }: ButtonProps & { label: string }) {
  return (
    <Button type="submit" variant="primary" {...props}>
      {label}
    </Button>
  );
}
