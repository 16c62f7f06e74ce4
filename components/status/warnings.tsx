import { TriangleAlert } from "lucide-react";
import { Callout } from "@/components/ui/callout";
import { count } from "@/lib/board/words";

export function Warnings({ warnings }: { warnings: string[] }) {
  const distinct = [...new Set(warnings)];
  if (distinct.length === 0) return null;
  return (
    <Callout
      tone="amber"
      icon={TriangleAlert}
      heading={count(distinct.length, "warning")}
      tabIndex={0}
      className="max-h-28 overflow-y-auto"
    >
      <ul className="list-disc space-y-0.5 pl-5 text-sm marker:text-faint">
        {distinct.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Callout>
  );
}
