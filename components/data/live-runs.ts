import { skipToken, useQuery } from "@tanstack/react-query";
import type { Concern } from "@/lib/contract/live";
import { api, keys } from "./api";

/* A run falls silent, spends and writes files without any event to say so, so these are fetched again and again. */

const WATCH_MS = 2000;
const GLANCE_MS = 5000;

/** Those of one swarm, or of every board. */
export function useLiveRuns(swarm: string | undefined) {
  // This only has the server ask git, which may take a while. The quicker query then brings what git said.
  useQuery({
    queryKey: keys.liveFiles(swarm),
    queryFn: async () => (await api.listLiveRuns({ swarm, git: true })).runs.length,
    refetchInterval: GLANCE_MS,
    staleTime: 0,
  });
  return useQuery({
    queryKey: keys.liveRuns(swarm),
    queryFn: async () => (await api.listLiveRuns({ swarm })).runs,
    refetchInterval: WATCH_MS,
    staleTime: 0,
  });
}

/** What stands out about a swarm's live runs, by card. */
export function useConcerns(swarm: string | undefined, isWanted = true): Record<string, Concern[]> {
  async function read() {
    const { runs } = await api.listLiveRuns({ swarm });
    return Object.fromEntries(runs.flatMap(({ card, concerns }) => (concerns.length > 0 ? [[card.id, concerns]] : [])));
  }
  const { data } = useQuery({
    queryKey: keys.concerns(swarm),
    queryFn: isWanted ? read : skipToken,
    refetchInterval: GLANCE_MS,
  });
  return (isWanted && data) || NONE;
}

const NONE = {};
