import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  text: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: EmptyStateProps) {
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto p-6">
      <div className="m-auto flex w-full max-w-md flex-col items-center pb-12 text-center">
        <span className="grid size-11 place-items-center rounded-xl border bg-raised text-soft shadow-card">
          <Icon className="size-5" strokeWidth={1.75} />
        </span>
        <h2 className="mt-4 font-semibold text-lg">{title}</h2>
        <p className="wrap-anywhere mt-1 text-pretty text-soft">{text}</p>
        <div className="mt-5 flex w-full flex-wrap justify-center gap-2 empty:hidden">{children}</div>
      </div>
    </div>
  );
}
