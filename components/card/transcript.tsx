import clsx from "clsx";
import { ArrowDown } from "lucide-react";
import { useMemo } from "react";
import { useStickToBottom } from "use-stick-to-bottom";
import { Button } from "@/components/ui/button";
import { Prose } from "@/components/ui/prose";
import { printable } from "@/components/ui/text";
import type { TranscriptEntry } from "@/lib/board/transcript";

const STYLES = { stdout: "font-mono", stderr: "font-mono text-soft", notice: "block text-faint italic" };

/** With `follow` it stays at the end as output arrives, until the person scrolls away. */
export function Transcript({ entries, follow = false }: { entries: TranscriptEntry[]; follow?: boolean }) {
  const passages = useMemo(() => intoPassages(entries), [entries]);
  const { scrollRef, contentRef, isAtBottom, scrollToBottom } = useStickToBottom({
    initial: follow && "instant",
    resize: "instant",
  });

  return (
    <div className="relative">
      <div
        ref={scrollRef}
        role="log"
        aria-live="off"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        className="max-h-72 overflow-y-auto rounded-lg border bg-well"
      >
        <div ref={contentRef} className="px-3 py-2.5 text-sm">
          {passages.map((passage, index) => (
            <Passage key={index} {...passage} />
          ))}
        </div>
      </div>
      {follow && !isAtBottom && (
        <Button icon={ArrowDown} className="absolute right-4 bottom-2" onClick={() => scrollToBottom("instant")}>
          Follow
        </Button>
      )}
    </div>
  );
}

function Passage({ kind, text }: TranscriptEntry) {
  if (kind === "text") return <Prose>{text}</Prose>;
  return <span className={clsx("wrap-anywhere whitespace-pre-wrap", STYLES[kind])}>{text}</span>;
}

/** Neighbours are joined before they are cleaned, because a colour code may be split between two of them. */
function intoPassages(entries: TranscriptEntry[]): TranscriptEntry[] {
  const passages: TranscriptEntry[] = [];
  for (const entry of entries) {
    const last = passages.at(-1);
    if (last?.kind === entry.kind) last.text += entry.text;
    else passages.push({ ...entry });
  }
  return passages.map((passage) => ({ ...passage, text: printable(passage.text) }));
}
