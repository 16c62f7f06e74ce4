import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface FoldProps {
  icon: ReactNode;
  line: string;
  className: string;
  children: ReactNode;
}

/** One line that opens. What it holds costs nothing until then. */
export function Fold({ icon, line, className, children }: FoldProps) {
  const [open, setOpen] = useState(false);
  return (
    <details className="group -mx-1.5" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary
        className={clsx(
          "flex h-6.5 items-center gap-2 rounded-md px-1.5 -outline-offset-2 pointer-coarse:h-8 hover:bg-hover",
          className,
        )}
      >
        {icon}
        <span className="truncate pr-0.5">{line}</span>
        <ChevronRight className="ml-auto text-faint group-open:rotate-90" />
      </summary>
      {open && <div className="mr-1.5 mb-2 ml-3 space-y-2 border-line-strong border-l pt-1 pl-3.5">{children}</div>}
    </details>
  );
}
