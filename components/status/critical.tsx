import { Zap } from "lucide-react";

/** The one sign for a card on the critical path, in every view. */
export function CriticalMark({ decorative }: { decorative?: boolean }) {
  return (
    <Zap
      className="size-3 fill-current text-accent"
      {...(!decorative && { role: "img", "aria-label": "On the critical path" })}
    />
  );
}
