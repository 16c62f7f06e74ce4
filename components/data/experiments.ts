import { useQuery } from "@tanstack/react-query";
import { api, keys, useOperation } from "./api";

export function useExperiments() {
  return useQuery({ queryKey: keys.experiments, queryFn: async () => (await api.listExperiments({})).experiments });
}

export function useExperiment(id: string) {
  return useQuery({ queryKey: keys.experiment(id), queryFn: () => api.getExperiment({ id }) });
}

export function useStartExperiment() {
  return useOperation(api.startExperiment);
}

export function useRerunExperiment() {
  return useOperation(api.rerunExperiment);
}

export function useDeleteExperiment() {
  return useOperation(api.deleteExperiment);
}

export async function readTrialsAsCsv(id: string): Promise<string> {
  return (await api.exportExperiment({ id })).csv;
}
