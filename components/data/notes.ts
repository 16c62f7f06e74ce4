import { useQuery } from "@tanstack/react-query";
import { api, keys } from "./api";

/** Kept under its swarm's key, so that the swarm's events refresh it. */
export function useNotes(swarmId: string) {
  return useQuery({
    queryKey: [...keys.swarm(swarmId), "notes"],
    queryFn: async () => (await api.listNotes({ id: swarmId })).notes,
  });
}
