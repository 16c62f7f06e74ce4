import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { runtimeZone } from "@/lib/board/time-zone";
import { api, keys } from "./api";

const LEAST_REST_MS = 10_000;
const REST_MS_PER_CARD = 5;

export function useOverview(endedAfter: number | undefined) {
  const timeZone = runtimeZone();
  return useQuery({
    queryKey: keys.overviewAfter(endedAfter),
    queryFn: ({ signal }) => api.getOverview({ endedAfter, timeZone }, signal),
    placeholderData: keepPreviousData,
    // No event says that a new day has begun.
    refetchOnWindowFocus: "always",
    gcTime: 0,
  });
}

/** A forecast runs the whole scheduler, so it is asked for apart from the overview, and at a slower pace. */
export function useFinish(id: string, cards: number) {
  return useQuery({
    queryKey: keys.finish(id),
    queryFn: ({ signal }) => api.getForecast({ id, brief: true }, signal),
    refetchInterval: Math.max(LEAST_REST_MS, cards * REST_MS_PER_CARD),
    gcTime: 0,
  });
}
