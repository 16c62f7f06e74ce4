import { useQuery } from "@tanstack/react-query";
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
}

/** The end of a run's output. Each refresh reads only what is new. */
export function useTranscriptTail(run: RunView) {
  const tail = useQuery({ queryKey: keys.transcript(run.id), queryFn: () => extendTail(run.id), gcTime: 0 });
  const missesTheEnd = run.outcome !== null && tail.data?.live;
  useEffect(() => {
    if (missesTheEnd) refresh(keys.transcript(run.id));
  }, [missesTheEnd, run.id]);
  return tail;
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
    if (!page.more)
      return trim({ ...page, entries: [...known.entries, ...page.entries], hasEarlier: known.hasEarlier });
  }
  const last = await api.getTranscript({ id });
  return trim({ ...last, hasEarlier: last.from > 0 });
}

function trim(tail: Tail): Tail {
  let characters = 0;
  const lastDropped = tail.entries.findLastIndex(({ text }) => {
    characters += text.length;
    return characters > KEPT_CHARACTERS;
  });
  return lastDropped < 0 ? tail : { ...tail, entries: tail.entries.slice(lastDropped + 1), hasEarlier: true };
}
