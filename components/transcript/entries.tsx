import clsx from "clsx";
import { Brain, Info } from "lucide-react";
import { useMemo } from "react";
import { Prose } from "@/components/ui/prose";
import { openingLine } from "@/components/ui/text";
import type { TranscriptEntry } from "@/lib/board/transcript";
import { Feedback } from "./feedback";
import { Fold } from "./fold";
import { intoPassages } from "./passages";
import { ToolCall } from "./tool-call";

export function Entries({ entries, live }: { entries: TranscriptEntry[]; live: boolean }) {
  const passages = useMemo(() => intoPassages(entries), [entries]);
  return passages.map((passage, index) => (
    // An open call must stay open when older entries are trimmed away above it.
    <Passage key={passage.call ? `${passage.at} ${passage.call.id}` : index} passage={passage} live={live} />
  ));
}

function Passage({ passage: { kind, text, call, from }, live }: { passage: TranscriptEntry; live: boolean }) {
  if (call) return <ToolCall text={text} call={call} live={live} />;
  if (kind === "stdout" || kind === "stderr") {
    return (
      <span className={clsx("wrap-anywhere whitespace-pre-wrap font-mono", kind === "stderr" && "text-soft")}>
        {text}
      </span>
    );
  }
  if (text.trim() === "") return null;
  switch (kind) {
    case "thought":
      return (
        <Fold icon={<Brain role="img" aria-label="Thought" />} line={openingLine(text)} className="text-faint italic">
          <div className="text-soft">
            <Prose>{text.trim()}</Prose>
          </div>
        </Fold>
      );
    case "feedback":
      return <Feedback from={from} text={text} />;
    case "notice":
      return (
        <p className="my-1.5 flex gap-2 text-faint">
          <Info role="img" aria-label="From Muster" className="mt-px" />
          <span className="wrap-anywhere whitespace-pre-wrap">{text.trim()}</span>
        </p>
      );
    default:
      return (
        <div className="my-1.5 text-base">
          <Prose>{text.trim()}</Prose>
        </div>
      );
  }
}
