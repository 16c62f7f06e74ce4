import { useQuery } from "@tanstack/react-query";
import { api, keys } from "./api";

export function useBriefing(runId: string) {
  return useQuery({ queryKey: keys.briefing(runId), queryFn: () => api.getBriefing({ id: runId }) });
}
