import { skipToken, useQuery } from "@tanstack/react-query";
import type { Actor, Event } from "@/lib/board/event";
import { api, keys } from "./api";
import { useHistory } from "./use-history";

/** Newest first. The key starts with the swarm's, so whatever refetches that refetches these. */
export function usePastEvents(swarm: string, type: Event["type"][]) {
  const key = [...keys.swarm(swarm), "events", type];
  return useHistory(key, "events", (cursor) => api.listEvents({ swarm, type, newest: true, cursor }));
}

/** Who last did this to a swarm. */
export function useLastActor(type: Event["type"], swarm: string | undefined): Actor | undefined {
  const queryFn = swarm ? () => api.listEvents({ swarm, type: [type], newest: true, limit: 1 }) : skipToken;
  return useQuery({ queryKey: keys.lastActor(type, swarm), queryFn }).data?.events[0]?.actor;
}
