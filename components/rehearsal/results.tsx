import { StatusIcon } from "@/components/status/status";
import { Failure } from "@/components/transcript/failure";
import type { Rehearsed } from "@/lib/board/rehearsal";
import { firstLine, inBytes } from "@/lib/board/words";
import { duration } from "@/lib/contract/report-words";

/** How each command fared on the base. */
export function RehearsalResults({ results }: { results: Rehearsed[] }) {
  if (results.length === 0) return null;
  return (
    <section aria-label="Rehearsal" className="space-y-1 text-sm">
      <h3 className="font-medium text-soft">Tried on the base</h3>
      <ul className="divide-y rounded-lg border">
        {results.map(({ role, command, passed, seconds, peakBytes, error }) => (
          <li key={`${role} ${command}`} className="flex items-start gap-2 px-2.5 py-2 *:first:mt-0.5">
            <StatusIcon status={passed ? "done" : "failed"} />
            <div className="min-w-0 flex-1">
              {error ? <Failure text={error} /> : <p className="truncate font-mono">{firstLine(command)}</p>}
            </div>
            <span className="shrink-0 text-faint">
              {duration(seconds)}
              {peakBytes > 0 && ` · ${inBytes(peakBytes)}`}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
