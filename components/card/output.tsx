import { ArrowDown, ArrowUpToLine } from "lucide-react";
import { useState } from "react";
import { useTranscriptPage, useTranscriptTail } from "@/components/data/transcript";
import { Button } from "@/components/ui/button";
import type { RunView } from "@/lib/contract/views";
import { Section } from "./section";
import { Transcript } from "./transcript";

export function Output({ run, note }: { run: RunView; note?: string }) {
  const [fromTheStart, setFromTheStart] = useState(false);
  return (
    <Section title="Output" note={note}>
      {fromTheStart ? (
        <Pages runId={run.id} onLeave={() => setFromTheStart(false)} />
      ) : (
        <Tail run={run} onEarlier={() => setFromTheStart(true)} />
      )}
    </Section>
  );
}

function Tail({ run, onEarlier }: { run: RunView; onEarlier: () => void }) {
  const { data: tail, error } = useTranscriptTail(run);
  if (!tail?.entries.length) {
    return (
      <p className="min-h-lh text-faint">{error?.message ?? (tail && (tail.live ? "No output yet." : "No output."))}</p>
    );
  }
  return (
    <>
      <Transcript entries={tail.entries} follow />
      {tail.hasEarlier && (
        <Button icon={ArrowUpToLine} onClick={onEarlier}>
          Read from the start
        </Button>
      )}
    </>
  );
}

/** One page at a time, so that any length of output takes the same memory. */
function Pages({ runId, onLeave }: { runId: string; onLeave: () => void }) {
  const [starts, setStarts] = useState([0]);
  const { data: page, error } = useTranscriptPage(runId, starts.at(-1) ?? 0);
  return (
    <>
      {page ? (
        <Transcript key={page.from} entries={page.entries} />
      ) : (
        <p className="h-72 text-faint">{error?.message}</p>
      )}
      <div className="flex items-center gap-2">
        <Button disabled={starts.length === 1} onClick={() => setStarts(starts.slice(0, -1))}>
          Earlier
        </Button>
        <span className="text-faint text-sm">Part {starts.length}</span>
        <Button disabled={!page?.more} onClick={() => page && setStarts([...starts, page.next])}>
          Later
        </Button>
        <Button variant="quiet" icon={ArrowDown} className="ml-auto" onClick={onLeave}>
          Back to the end
        </Button>
      </div>
    </>
  );
}
