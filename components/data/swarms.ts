import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf } from "@/lib/contract";
import { api, keys } from "./api";
import { predictSwarm } from "./predict";
import { refresh } from "./refresh";
import { usePredicted } from "./use-predicted";

export function useSwarms() {
  return useQuery({ queryKey: keys.swarmList, queryFn: async () => (await api.listSwarms({})).swarms });
}

export function useSwarm(id: string | null) {
  const queryFn = id ? () => api.getSwarm({ id, brief: true }) : skipToken;
  return usePredicted(useQuery({ queryKey: keys.swarm(id), queryFn }), predictSwarm);
}

export function useCreateSwarm() {
  return useMutation({
    mutationFn: (input: InputOf<"createSwarm">) => api.createSwarm({ ...input, brief: true }),
    onSuccess: () => refresh(keys.swarmList),
  });
}
