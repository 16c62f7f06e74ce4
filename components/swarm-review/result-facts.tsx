import clsx from "clsx";
import { Coins, FileDiff, FlaskConical, ShieldCheck, ShieldOff } from "lucide-react";
import { Counts } from "@/components/diff/figures";
import { formatDollars } from "@/components/status/usage";
import { Figure } from "@/components/ui/chip";
import { count } from "@/lib/board/words";
import type { CardResult } from "@/lib/contract/reports";

/** What Muster itself knows of a card's work, whatever its worker says. */
export function ResultFacts({ result, className }: { result: CardResult; className?: string }) {
  const { change, checks, usd, usedModel } = result;
  return (
    <div className={clsx("gap-x-4 gap-y-1", className)}>
      {change && (
        <>
          <Figure icon={FileDiff}>
            {change.files > 0 ? count(change.files, "file") : "No change"} <Counts {...change} />
          </Figure>
          <Figure icon={FlaskConical}>
            {change.testFiles > 0 ? count(change.testFiles, "test file") : "No test touched"}
          </Figure>
        </>
      )}
      {checks.length > 0 ? (
        <span title={checks.join("\n")} className="inline-flex items-center gap-1.5 text-green text-sm">
          <ShieldCheck />
          {count(checks.length, "check")} passed
        </span>
      ) : (
        <Figure icon={ShieldOff}>No check passed</Figure>
      )}
      {usedModel && (
        <Figure icon={Coins}>
          {usd === null ? <span className="text-faint">Cost unknown</span> : formatDollars(usd)}
        </Figure>
      )}
    </div>
  );
}
