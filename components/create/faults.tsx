import { CircleX } from "lucide-react";
import { Callout } from "@/components/ui/callout";
import { describeFault, Refusal } from "@/lib/board/refusal";
import { count } from "@/lib/board/words";

/**
 * Why a form was turned down: every fault at once, each with its line when it has one. `unasked` is for those found
 * during typing, which must not scroll the page or interrupt a screen reader.
 */
export function Faults({ error, unasked }: { error: Error | null; unasked?: boolean }) {
  if (!error) return null;
  const faults = error instanceof Refusal ? error.faults : [];
  const heading = faults.length > 0 ? `${count(faults.length, "thing")} to fix` : "That did not work";
  return (
    <Callout {...(!unasked && { ref: reveal, role: "alert" })} tone="red" icon={CircleX} heading={heading}>
      {faults.length === 0 ? (
        <p>{error.message}</p>
      ) : (
        <ul className="space-y-1 text-sm">
          {faults.map((fault) => (
            <li key={describeFault(fault)} className="flex gap-2">
              {fault.line !== undefined && <span className="w-14 shrink-0 text-faint">Line {fault.line}</span>}
              {fault.message}
            </li>
          ))}
        </ul>
      )}
    </Callout>
  );
}

export function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest" });
}
