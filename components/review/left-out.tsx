import { Info } from "lucide-react";
import { withNothingHidden } from "@/components/ui/text";
import type { CardDetail } from "@/lib/contract/views";

/** The files that a worker wrote and its commit lacks. Most are build output, so this is no warning. */
export function LeftOut({ card: { leftOut } }: { card: CardDetail }) {
  if (!leftOut) return null;
  return (
    <p role="note" className="flex gap-1.5 text-sm text-soft">
      <Info className="mt-0.5 shrink-0 text-faint" />
      <span className="wrap-anywhere min-w-0">{withNothingHidden(leftOut)}</span>
    </p>
  );
}
