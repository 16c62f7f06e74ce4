import { useInfiniteQuery } from "@tanstack/react-query";
import type { Event } from "@/lib/board/event";
import { api, keys } from "./api";

/** Newest first. The key starts with the swarm's, so whatever refetches that refetches these. */
export function usePastEvents(swarm: string, type: Event["type"][]) {
  return useInfiniteQuery({
    queryKey: [...keys.swarm(swarm), "events", type],
    queryFn: ({ pageParam: cursor }) => api.listEvents({ swarm, type, newest: true, cursor }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ events }) => events),
  });
}
