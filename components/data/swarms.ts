import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf } from "@/lib/contract";
import { applyUpdate } from "@/lib/contract/updates";
import type { SwarmResult } from "@/lib/contract/views";
import { api, keys, queryClient } from "./api";
import { useMoved } from "./moves";
import { untilPauseEnds } from "./pauses";
import { predictSwarm } from "./predict";
import { refresh } from "./refresh";
import { usePredicted } from "./use-predicted";

export function useSwarms() {
  return useQuery({ queryKey: keys.swarmList, queryFn: async () => (await api.listSwarms({})).swarms });
}

export function useSwarm(id: string | null) {
  const { data, error } = useQuery({
    queryKey: keys.swarm(id),
    queryFn: id ? () => readSwarm(id) : skipToken,
    refetchInterval: ({ state }) => untilPauseEnds(state.data?.cards),
    // No event tells of a merge with plain git, which a person makes in another window.
    refetchOnWindowFocus: ({ state }) => state.data?.git?.merged === null && "always",
  });
  return usePredicted({ data: useMoved(id, data), error }, predictSwarm);
}

/** After the first reading, only what has changed is fetched, and the cached swarm is patched with it. */
async function readSwarm(id: string): Promise<SwarmResult> {
  const before = queryClient.getQueryData<SwarmResult>(keys.swarm(id));
  return applyUpdate(before, await api.getSwarmUpdate({ id, after: before?.lastEventId }));
}

export function useCreateSwarm() {
  return useMutation({
    mutationFn: (input: InputOf<"createSwarm">) => api.createSwarm({ ...input, brief: true }),
    onSuccess: () => refresh(keys.swarmList),
  });
}
