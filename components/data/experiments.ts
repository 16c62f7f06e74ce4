import { useMutation, useQuery } from "@tanstack/react-query";
import type { InputOf } from "@/lib/contract";
import { api, keys } from "./api";

export function useExperiments() {
  return useQuery({ queryKey: keys.experiments, queryFn: async () => (await api.listExperiments({})).experiments });
}

export function useExperiment(id: string) {
  return useQuery({ queryKey: keys.experiment(id), queryFn: () => api.getExperiment({ id }) });
}

export function useStartExperiment() {
  return useMutation({ mutationFn: (input: InputOf<"startExperiment">) => api.startExperiment(input) });
}

export async function readTrialsAsCsv(id: string): Promise<string> {
  return (await api.exportExperiment({ id })).csv;
}
