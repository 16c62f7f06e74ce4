import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { CardDetail, SwarmResult } from "@/lib/contract/views";
import { api, keys, useOperation } from "./api";
import { refreshSwarm } from "./refresh";

/* A diff is costly, so no event refetches one: its key changes when the work does. */

/** What a running card has changed so far is read afresh each time that it is asked for. */
export function useCardDiff({ id, status, stage, runs }: CardDetail) {
  return useQuery({
    queryKey: keys.diff(id, `${runs.at(-1)?.id} ${status} ${stage}`),
    queryFn: () => api.getCardDiff({ id }),
    staleTime: status === "running" ? 0 : Number.POSITIVE_INFINITY,
  });
}

export function useSwarmDiff({ id, counts }: SwarmResult) {
  return useQuery({
    queryKey: keys.diff(id, String(counts.done)),
    queryFn: () => api.getSwarmDiff({ id }),
    placeholderData: keepPreviousData,
  });
}

/** A card that waits for a person. Only its own events refetch it, since Needs you may show fifty at once. */
export function useWaitingCard(id: string) {
  return useQuery({ queryKey: keys.waitingCard(id), queryFn: () => api.getCard({ id }), gcTime: 0 });
}

export function useMergeSwarm() {
  return useOperation(api.mergeSwarm, (swarm) => refreshSwarm(swarm.id));
}
