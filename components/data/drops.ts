import { useMutation, useQuery } from "@tanstack/react-query";
import { api, keys, useOperation } from "./api";
import { refresh, refreshSwarm } from "./refresh";

/** No event refetches it, so the list cannot grow under the pointer. The server refuses a drop that has outgrown it. */
export function useDropPreview(id: string) {
  return useQuery({
    queryKey: keys.dropPreview(id),
    queryFn: () => api.previewDrop({ id }),
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
}

/** It is given the ids of the cards that were shown. */
export function useDropCard(id: string) {
  return useMutation({
    mutationFn: (cards: string[]) => api.dropCard({ id, cards }),
    onSuccess: (swarm) => refreshSwarm(swarm.id),
    onError: () => refresh(keys.dropPreview(id)),
  });
}

export async function undoDrop(id: string): Promise<void> {
  await refreshSwarm((await api.undoDrop({ id })).id);
}

export function useRevertCard() {
  return useOperation(api.revertCard, () => refresh(keys.swarmList));
}
