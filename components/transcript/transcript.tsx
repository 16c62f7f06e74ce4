import { ArrowUpToLine } from "lucide-react";
import { Fragment, useState } from "react";
import { useTranscriptTails } from "@/components/data/transcript";
import { Button } from "@/components/ui/button";
import { isAgent } from "@/lib/board/profile";
import type { RunView } from "@/lib/contract/views";
import { Entries } from "./entries";
import { Interval } from "./interval";
import { Log } from "./log";
import { Pages } from "./pages";
import { Plan } from "./plan";

/** A card that is put off all day has a hundred runs. */
const RUNS_AT_ONCE = 6;

/** The runs of one attempt, as one story. */
export function Transcript({ runs }: { runs: RunView[] }) {
  const [fromTheStart, setFromTheStart] = useState(false);
  const tall = runs.some(({ profile }) => isAgent(profile));
  return fromTheStart ? (
    <Pages runs={runs} tall={tall} onLeave={() => setFromTheStart(false)} />
  ) : (
    <Tail runs={runs} tall={tall} onEarlier={() => setFromTheStart(true)} />
  );
}

function Tail({ runs, tall, onEarlier }: { runs: RunView[]; tall: boolean; onEarlier: () => void }) {
  const recent = runs.slice(-RUNS_AT_ONCE);
  const tails = useTranscriptTails(recent);
  const hasEarlier = recent.length < runs.length || tails.some(({ data }) => data?.hasEarlier);
  if (!hasEarlier && !tails.some(({ data }) => data?.entries.length)) {
    const { data, error } = tails.at(-1) ?? {};
    return (
      <p className="min-h-lh text-faint">{error?.message ?? (data && (data.live ? "No output yet." : "No output."))}</p>
    );
  }

  const plan = tails.findLast(({ data }) => data?.plan !== undefined)?.data?.plan;
  return (
    <>
      {plan && <Plan markdown={plan} />}
      <Log follow tall={tall}>
        {recent.map((run, index) => {
          const [before, tail] = [recent[index - 1], tails[index]?.data];
          return (
            <Fragment key={run.id}>
              {before && <Interval before={before} after={run} />}
              {tail && <Entries entries={tail.entries} live={tail.live} />}
            </Fragment>
          );
        })}
      </Log>
      {hasEarlier && (
        <Button icon={ArrowUpToLine} onClick={onEarlier}>
          Read from the start
        </Button>
      )}
    </>
  );
}
