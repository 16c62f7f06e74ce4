import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { SwarmResult } from "@/lib/contract/views";
import { api, keys, useOperation } from "./api";

/** A forecast runs the whole scheduler, so a swarm at work gets a new one no more often than this. */
const LEAST_REST_MS = 5000;
const REST_MS_PER_CARD = 3;
/** A card may outrun its expected time with no event to say so. */
const MOST_REST_MS = 30_000;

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

export function useRewritePlan() {
  return useOperation(api.rewritePlan);
}
