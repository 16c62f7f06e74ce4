import { keepPreviousData, queryOptions, useIsMutating, useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf } from "@/lib/contract";
import type { Diff } from "@/lib/contract/changes";
import type { CardDetail, SwarmResult } from "@/lib/contract/views";
import { api, keys, queryClient } from "./api";
import { freshFor } from "./cards";
import { refresh, refreshSwarm } from "./refresh";
import { noteSeen, seenCommitOf } from "./seen-commit";

/* A diff is costly, so its key changes when the work does, and only a branch that moves otherwise refetches one. */

export interface DiffSource {
  data?: Diff;
  error: Error | null;
  /** Reads a file that the patch left out. */
  readFile: (path: string) => Promise<Diff>;
  /** Reads the whole of a file, by one of its `blobs`. */
  readBlob: (blob: string) => Promise<Blob>;
}

/** Until a card is done, a worker or a person may edit its worktree, so it is read afresh each time that it is shown. */
export function useCardDiff(card: CardDetail, enabled = true): DiffSource {
  const { id, status, stage, runs } = card;
  const { data, error } = useQuery({
    queryKey: keys.diff(id, `${runs.at(-1)?.id} ${status} ${stage}`),
    async queryFn() {
      const diff = await api.getCardDiff({ id });
      if (status === "review" && !seenCommitOf(card)) noteSeen(card, diff.commit);
      return diff;
    },
    enabled,
    staleTime: status === "done" ? Number.POSITIVE_INFINITY : 0,
    refetchOnWindowFocus: false,
  });
  return {
    data,
    error,
    readFile: (path) => api.getCardDiff({ id, path }).then(catchingUp(id, data)),
    readBlob: (blob) => api.getCardBlob({ id, blob }),
  };
}

export function useSwarmDiff({ id, counts }: SwarmResult): DiffSource {
  const { data, error } = useQuery({
    queryKey: keys.diff(id, String(counts.done)),
    queryFn: () => api.getSwarmDiff({ id }),
    placeholderData: keepPreviousData,
    // It leaves out what the person's own branch has, which git can change with no event.
    gcTime: 0,
  });
  return {
    data,
    error,
    readFile: (path) => api.getSwarmDiff({ id, path }).then(catchingUp(id, data)),
    readBlob: (blob) => api.getSwarmBlob({ id, blob }),
  };
}

/** A file of another commit shows that the diff on screen is out of date. */
function catchingUp(id: string, shown: Diff | undefined) {
  return async (file: Diff) => {
    if (file.commit !== shown?.commit) await refresh(keys.diffs(id));
    return file;
  };
}

/** A card that waits for a person. Only its own events refetch it, since Needs you may show fifty at once. */
export function useWaitingCard(id: string) {
  return useQuery(waitingCard(id));
}

/** One of many that are read in turn. The next is fetched ahead, and the last stays until this one has come. */
export function useCardInTurn(id: string, next = id): CardDetail | undefined {
  useWaitingCard(next);
  return useQuery({ ...waitingCard(id), placeholderData: keepPreviousData }).data;
}

function waitingCard(id: string) {
  return queryOptions({
    queryKey: keys.waitingCard(id),
    queryFn: () => api.getCard({ id }),
    staleTime: ({ state }) => freshFor(state.data),
    gcTime: 0,
  });
}

export function useUpdateSwarm(id: string) {
  return useMutation({
    mutationFn: (input: Omit<InputOf<"updateSwarm">, "id">) => api.updateSwarm({ id, ...input }),
    onSuccess: () => Promise.all([refreshSwarm(id), refresh(keys.diffs(id))]),
  });
}

/** A merge may outlast the dialog that began it, so `isPending` is true of any merge of this swarm. */
export function useMergeSwarm(id: string) {
  const mutationKey = ["merge", id];
  const merge = useMutation({
    mutationKey,
    mutationFn: (input: Omit<InputOf<"mergeSwarm">, "id">) => api.mergeSwarm({ id, ...input }),
    onSuccess: () => refreshSwarm(id),
    onError: () => refresh(keys.diffs(id)),
  });
  return {
    ...merge,
    isPending: useIsMutating({ mutationKey }) > 0,
    /** The second click of a double click may come before `isPending` is drawn. */
    hasBegun: () => queryClient.isMutating({ mutationKey }) > 0,
  };
}
