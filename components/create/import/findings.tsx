import { RefreshCw, TriangleAlert } from "lucide-react";
import { Callout } from "@/components/ui/callout";
import { count } from "@/lib/board/words";
import type { OutputOf } from "@/lib/contract";

/** More would hold up the page, and would not be read in a box of this size. */
const MOST_SHOWN = 500;

/** What saving will do to an earlier draft, and what the file loses on the way. */
export function Findings({ updates, warnings }: Pick<OutputOf<"previewImport">, "updates" | "warnings">) {
  return (
    <>
      {updates && (
        <Callout tone="blue" icon={RefreshCw} heading={`This is already the draft “${updates.title}”`}>
          <Lines label="Changes" lines={updates.changes.length > 0 ? updates.changes : ["No card would change."]} />
        </Callout>
      )}
      {warnings.length > 0 && (
        <Callout tone="amber" icon={TriangleAlert} heading={count(warnings.length, "warning")}>
          <Lines label="Warnings" lines={warnings} />
        </Callout>
      )}
    </>
  );
}

function Lines({ label, lines }: { label: string; lines: string[] }) {
  return (
    <ul
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="max-h-28 list-disc space-y-0.5 overflow-y-auto pl-5 text-sm marker:text-faint"
    >
      {[...new Set(lines.slice(0, MOST_SHOWN))].map((line) => (
        <li key={line}>{line}</li>
      ))}
      {lines.length > MOST_SHOWN && <li>The command “muster import --print” lists the rest.</li>}
    </ul>
  );
}
