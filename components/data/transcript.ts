import { useQueries, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { TranscriptEntry } from "@/lib/board/transcript";
import type { RunView } from "@/lib/contract/views";
import { api, keys, queryClient } from "./api";
import { refresh } from "./refresh";

const KEPT_CHARACTERS = 100_000;

interface Tail {
  entries: TranscriptEntry[];
  next: number;
  hasEarlier: boolean;
  live: boolean;
  /** The agent's latest checklist, which outlasts the trimming of its entry. */
  plan?: string;
}

/** The end of each run's output. Each refresh reads only what is new. */
export function useTranscriptTails(runs: RunView[]) {
  const tails = useQueries({
    queries: runs.map(({ id }) => ({ queryKey: keys.transcript(id), queryFn: () => extendTail(id), gcTime: 0 })),
  });
  const missesItsEnd = runs.find((run, index) => run.outcome !== null && tails[index]?.data?.live)?.id;
  useEffect(() => {
    if (missesItsEnd) refresh(keys.transcript(missesItsEnd));
  }, [missesItsEnd]);
  return tails;
}

export function useTranscriptPage(runId: string, from: number) {
  const queryFn = () => api.getTranscript({ id: runId, from });
  return useQuery({ queryKey: keys.transcriptPage(runId, from), queryFn, gcTime: 0 });
}

async function extendTail(id: string): Promise<Tail> {
  const known = queryClient.getQueryData<Tail>(keys.transcript(id));
  if (known) {
    const page = await api.getTranscript({ id, from: known.next });
    // More than a page behind, all that lies between would be trimmed away as soon as it was read.
    if (!page.more) return trim({ ...known, ...page, entries: [...known.entries, ...page.entries] });
  }
  const last = await api.getTranscript({ id });
  return trim({ ...last, hasEarlier: last.from > 0, plan: known?.plan });
}

function trim(tail: Tail): Tail {
  const plan = tail.entries.findLast(({ kind }) => kind === "plan")?.text ?? tail.plan;
  let characters = 0;
  const lastDropped = tail.entries.findLastIndex(({ text, call }) => {
    // A call is folded away, so it costs the page little more than its line.
    characters += text.length + (call ? (call.input.length + call.output.length) / 10 : 0);
    return characters > KEPT_CHARACTERS;
  });
  return {
    ...tail,
    plan,
    entries: tail.entries.slice(lastDropped + 1),
    hasEarlier: tail.hasEarlier || lastDropped >= 0,
  };
}
