import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { SwarmResult } from "@/lib/contract/views";
import { api, keys, useOperation } from "./api";

/** A forecast runs the whole scheduler, so a swarm at work gets a new one no more often than this. */
const LEAST_REST_MS = 5000;
const REST_MS_PER_CARD = 3;
/** A card may outrun its expected time with no event to say so. */
const MOST_REST_MS = 30_000;
const TYPING_REST_MS = 500;

export function useForecast({ id, status, cards, lastEventId }: SwarmResult, { brief }: { brief: boolean }) {
  const rest = status === "running" ? Math.max(LEAST_REST_MS, cards.length * REST_MS_PER_CARD) : 0;
  const query = useQuery({
    queryKey: keys.forecast(id, brief),
    // It remembers how far the swarm had got, to tell when it is out of date.
    queryFn: async ({ signal }) => ({ ...(await api.getForecast({ id, brief }, signal)), asOf: lastEventId }),
    refetchInterval: status === "running" && Math.max(MOST_REST_MS, rest),
    gcTime: 0,
  });
  const { data, dataUpdatedAt, isFetching, isError, refetch } = query;
  const behind = data !== undefined && data.asOf < lastEventId && !isFetching && !isError;
  useEffect(() => {
    if (!behind) return;
    const timer = setTimeout(() => refetch({ cancelRefetch: false }), dataUpdatedAt + rest - Date.now());
    return () => clearTimeout(timer);
  }, [behind, dataUpdatedAt, rest, refetch]);
  return query;
}

/** The forecast of a plan that is being typed, from each time that the typing rests. */
export function usePlanForecast(typed: string, board: string) {
  const [plan, setPlan] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(setPlan, TYPING_REST_MS, typed);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: keys.planForecast(plan, board),
    queryFn: plan.trim() ? ({ signal }) => api.forecastPlan({ plan, board, draft: true }, signal) : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const blank = typed.trim() === "";
  return {
    forecast: blank ? undefined : data,
    error: blank ? null : error,
    stale: isPlaceholderData || plan !== typed,
  };
}

export function useRewritePlan() {
  return useOperation(api.rewritePlan);
}
