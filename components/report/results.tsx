import { ShieldCheck } from "lucide-react";
import { openCard } from "@/components/navigation/params";
import { shownStatus } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { openingLine } from "@/components/ui/text";
import { count, list } from "@/lib/board/words";
import { isOtherCandidate, placingOf } from "@/lib/contract/report-contests";
import { duration } from "@/lib/contract/report-words";
import type { Report } from "@/lib/contract/reports";
import { Part, Rows } from "./part";

type Result = Report["results"][number];

const PROOFS: Record<Result["verifiedBy"][number], string> = {
  owns: "its file limits",
  protect: "its file limits",
  output: "its schema",
  check: "its check",
  review: "a review",
  merged: "a check after merging",
};

/** The less a result can be trusted, the sooner it comes. Flagged ones lead the report, above these. */
export function Results({ results: all }: { results: Result[] }) {
  const results = all.filter(({ counted, risk }) => counted || risk === "decision");
  const done = (trust: Result["trust"]) => results.filter((each) => each.status === "done" && each.trust === trust);
  return (
    <>
      <Group title="Not done" results={results.filter(({ status, dropped }) => status !== "done" && !dropped)} />
      <Group
        title="Unverified"
        note="The worker’s word alone: nothing else tested these."
        results={done("unverified")}
      />
      <Group title="Verified" note="Tested by something other than their worker." results={done("verified")} />
      <Group title="Done" results={done(null)} />
      <Group title="Dropped" results={results.filter(({ dropped }) => dropped)} />
      <Group title="Other candidates" note="Only a winner is merged." results={all.filter(isOtherCandidate)} />
    </>
  );
}

function Group({ results, ...heading }: { title: string; note?: string; results: Result[] }) {
  if (results.length === 0) return null;
  return (
    <Part {...heading} amount={results.length}>
      <Rows items={results}>{(result) => <ResultRow key={result.cardId} result={result} />}</Rows>
    </Part>
  );
}

function ResultRow({ result }: { result: Result }) {
  const { cardId, title, parent, role, verifiedBy, text, attempts, seconds } = result;
  const notes = [
    isOtherCandidate(result) && placingOf(result),
    parent && (role === "runner_up" || role === "candidate" ? `for ${parent}` : `${role ?? "child"} of ${parent}`),
    attempts > 1 && count(attempts, "attempt"),
    seconds && duration(seconds),
  ];
  const proofs = [...new Set(verifiedBy.map((kind) => PROOFS[kind]))];
  return (
    <li>
      <button
        type="button"
        className="grid w-full grid-cols-[auto_1fr_auto] items-center gap-x-2.5 px-3 py-2.5 text-left -outline-offset-2 hover:bg-hover md:px-4"
        onClick={() => openCard(cardId)}
      >
        <StatusIcon status={shownStatus(result)} />
        <span className="truncate font-medium">{title}</span>
        <span className="max-w-40 truncate text-faint text-sm">{notes.filter(Boolean).join(" · ")}</span>
        <span className="wrap-anywhere col-span-2 col-start-2 line-clamp-2 text-soft">{openingLine(text)}</span>
        {proofs.length > 0 && (
          <span className="col-span-2 col-start-2 mt-0.5 flex items-center gap-1 text-green text-sm">
            <ShieldCheck />
            Passed {list(proofs, proofs.length)}
          </span>
        )}
      </button>
    </li>
  );
}
