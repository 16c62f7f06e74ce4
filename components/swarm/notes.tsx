import clsx from "clsx";
import { Target, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { Callout } from "@/components/ui/callout";
import { count } from "@/lib/board/words";

/** One line until it is clicked. */
export function Goal({ goal }: { goal: string }) {
  const [whole, setWhole] = useState(false);
  return (
    <button
      type="button"
      aria-expanded={whole}
      className="flex max-w-full gap-2 rounded text-left text-soft"
      onClick={() => setWhole(!whole)}
    >
      <Target role="img" aria-label="Goal" className="mt-[3px] text-faint" />
      <span className={clsx(whole ? "wrap-anywhere max-h-40 overflow-y-auto whitespace-pre-wrap" : "truncate")}>
        {goal}
      </span>
    </button>
  );
}

export function Warnings({ warnings }: { warnings: string[] }) {
  return (
    <Callout
      tone="amber"
      icon={TriangleAlert}
      heading={count(warnings.length, "warning")}
      tabIndex={0}
      className="max-h-24 overflow-y-auto"
    >
      <p className="whitespace-pre-line text-sm">{warnings.join("\n")}</p>
    </Callout>
  );
}
