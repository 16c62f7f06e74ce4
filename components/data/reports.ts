import { skipToken, useQuery } from "@tanstack/react-query";
import { OVER } from "@/lib/board/swarm";
import type { SwarmSummary } from "@/lib/contract/views";
import { api, keys } from "./api";

/* Their keys start with their swarm's, so whatever refetches it refetches them. */

/** A live run or a wait grows without any event to say so. */
const GROWTH_MS = 3000;

/** The report without its advice. */
export function useResults(swarm: SwarmSummary) {
  const { id } = swarm;
  return useQuery({
    queryKey: [...keys.swarm(id), "report"],
    queryFn: () => api.getReport({ id, advice: false }),
    refetchInterval: isGrowing(swarm) && GROWTH_MS,
  });
}

/** Advice takes several forecasts, so the rest of the report does not wait for it. */
export function useReport(swarm: SwarmSummary) {
  const { id } = swarm;
  const { data, error } = useResults(swarm);
  const { data: advice = [] } = useQuery({
    queryKey: [...keys.swarm(id), "advice"],
    queryFn: async () => (await api.getForecast({ id })).advice,
  });
  return { data: data && { ...data, advice }, error };
}

export function useTimeline(swarm: SwarmSummary, wanted = true) {
  const { id } = swarm;
  return useQuery({
    queryKey: [...keys.swarm(id), "timeline"],
    queryFn: wanted ? () => api.getTimeline({ id }) : skipToken,
    refetchInterval: isGrowing(swarm) && GROWTH_MS,
  });
}

/** The forecast of what is left, while anything is. In brief it has no schedule. */
export function useRemainingForecast(swarm: SwarmSummary, brief: boolean) {
  const { id } = swarm;
  const { data } = useQuery({
    queryKey: [...keys.swarm(id), "remaining", brief],
    queryFn: isOver(swarm) ? skipToken : () => api.getForecast({ id, brief }),
  });
  return isOver(swarm) ? undefined : data;
}

function isGrowing({ startedAt, settledAt, counts }: SwarmSummary): boolean {
  return counts.running > 0 || (startedAt !== null && settledAt === null);
}

export function isOver({ status }: SwarmSummary): boolean {
  return OVER.includes(status);
}
