import { ArrowDown } from "lucide-react";
import { useState } from "react";
import { useTranscriptPage } from "@/components/data/transcript";
import { Button } from "@/components/ui/button";
import type { RunView } from "@/lib/contract/views";
import { Entries } from "./entries";
import { Log } from "./log";

const START = { run: 0, from: 0 };

/** One page at a time, through each run in turn, so that any length of output takes the same memory. */
export function Pages({ runs, tall, onLeave }: { runs: RunView[]; tall: boolean; onLeave: () => void }) {
  const [places, setPlaces] = useState([START]);
  const { run, from } = places.at(-1) ?? START;
  const { data: page, error } = useTranscriptPage(runs[run]?.id ?? "", from);
  const next = page?.more ? { run, from: page.next } : page && runs[run + 1] && { run: run + 1, from: 0 };
  return (
    <>
      {page ? (
        <Log key={places.length} tall={tall}>
          <Entries entries={page.entries} live={page.live} />
        </Log>
      ) : (
        <p className="h-72 text-faint">{error?.message}</p>
      )}
      <div className="flex items-center gap-2">
        <Button data-repeats disabled={places.length === 1} onClick={() => setPlaces(places.slice(0, -1))}>
          Earlier
        </Button>
        <span className="text-faint text-sm">Part {places.length}</span>
        <Button data-repeats disabled={!next} onClick={() => next && setPlaces([...places, next])}>
          Later
        </Button>
        <Button variant="quiet" icon={ArrowDown} className="ml-auto" onClick={onLeave}>
          Back to the end
        </Button>
      </div>
    </>
  );
}
