import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf } from "@/lib/contract";
import { api, keys } from "./api";
import { untilPauseEnds } from "./pauses";
import { predictSwarm } from "./predict";
import { refresh } from "./refresh";
import { usePredicted } from "./use-predicted";

export function useSwarms() {
  return useQuery({ queryKey: keys.swarmList, queryFn: async () => (await api.listSwarms({})).swarms });
}

export function useSwarm(id: string | null) {
  const query = useQuery({
    queryKey: keys.swarm(id),
    queryFn: id ? () => api.getSwarm({ id, brief: true }) : skipToken,
    refetchInterval: ({ state }) => untilPauseEnds(state.data?.cards),
  });
  return usePredicted(query, predictSwarm);
}

export function useCreateSwarm() {
  return useMutation({
    mutationFn: (input: InputOf<"createSwarm">) => api.createSwarm({ ...input, brief: true }),
    onSuccess: () => refresh(keys.swarmList),
  });
}
