import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export function Chip({
  icon: Icon,
  className,
  children,
}: {
  icon?: LucideIcon;
  className?: string;
  children: ReactNode;
}) {
  return (
    <span
      className={clsx("inline-flex h-5 min-w-0 items-center gap-1 rounded border px-1.5 text-soft text-xs", className)}
    >
      {Icon && <Icon className="size-3 text-faint" />}
      <span className="truncate">{children}</span>
    </span>
  );
}

export function Figure({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <span className="inline-flex max-w-full items-center gap-1.5 whitespace-nowrap text-sm text-soft">
      <Icon className="text-faint" />
      {children}
    </span>
  );
}
