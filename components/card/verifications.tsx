import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { StatusIcon } from "@/components/status/status";
import { VERIFICATION_WORDS } from "@/components/status/trust";
import { Log } from "@/components/transcript/log";
import { Prose } from "@/components/ui/prose";
import { printable } from "@/components/ui/text";
import type { Verification } from "@/lib/board/verification";
import type { CardDetail } from "@/lib/contract/views";
import { runGroupsOf } from "./run-groups";
import { LIST_ROW, Section, ShortList } from "./section";

/** Every test of the card's handoffs, the latest first, each with the work that it tested. */
export function Verifications({ card }: { card: CardDetail }) {
  const { verifications } = card;
  if (verifications.length === 0) return null;
  const works = runGroupsOf(card).filter(({ kind }) => kind === "work");
  const tested = ({ at }: Verification) => works.findLast(({ first }) => first.startedAt < at)?.label;
  return (
    <Section title="Verification">
      <ShortList items={verifications.toReversed()} keyOf={({ runId, kind, at }) => `${runId} ${kind} ${at}`}>
        {(verification) => (
          <VerificationRow
            verification={verification}
            work={works.length > 1 ? tested(verification) : undefined}
            latest={verification === verifications.at(-1)}
          />
        )}
      </ShortList>
    </Section>
  );
}

function VerificationRow({
  verification,
  work,
  latest,
}: {
  verification: Verification;
  work?: string;
  latest: boolean;
}) {
  const { kind, by, passed, commit } = verification;
  const [open, setOpen] = useState(latest && !passed);
  const text = printable(verification.text).trim();
  const byReviewer = kind === "review";
  const line = (
    <>
      <StatusIcon status={passed ? "done" : byReviewer ? "review" : "failed"} decorative />
      <span className="shrink-0 font-medium">{VERIFICATION_WORDS[kind][passed ? "passed" : "failed"]}</span>
      <span title={by} className={clsx("truncate text-soft", byReviewer ? "-ml-1" : "font-mono text-xs")}>
        {byReviewer ? `by ${by}` : by}
      </span>
      <span className="ml-auto shrink-0 text-faint">{work}</span>
      {commit && (
        <span title={`It tested the commit ${commit}`} className="shrink-0 font-mono text-faint text-xs">
          {commit.slice(0, 7)}
        </span>
      )}
      <ChevronRight className={clsx("text-faint group-open:rotate-90", !text && "invisible")} />
    </>
  );
  if (!text) return <div className={clsx(LIST_ROW, "hover:bg-transparent")}>{line}</div>;
  return (
    <details className="group" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className={LIST_ROW}>{line}</summary>
      {open && (
        <div className="px-2.5 pt-0.5 pb-2.5">
          {byReviewer ? (
            <Prose>{text}</Prose>
          ) : (
            // A command says last what went wrong.
            <Log follow tall={false}>
              <pre className="wrap-anywhere whitespace-pre-wrap font-mono">{text}</pre>
            </Log>
          )}
        </div>
      )}
    </details>
  );
}
