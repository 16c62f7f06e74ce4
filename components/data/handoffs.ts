import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import type { CardView } from "@/lib/contract/views";
import { api, keys } from "./api";

/** A handoff changes only when its card ends anew, so no other event has it fetched again. */
export function useHandoff({ id, endedAt }: CardView, characters: number, wanted: boolean) {
  return useQuery({
    queryKey: ["handoff", id, endedAt, characters],
    queryFn: ({ signal }) => api.getHandoff({ id, characters }, signal),
    enabled: wanted,
    placeholderData: keepPreviousData,
  });
}

/** Kept under its swarm's key, so that the swarm's events refresh it. */
export function useHandoffSearch(id: string, search: string) {
  return useQuery({
    queryKey: [...keys.swarm(id), "handoffs", search],
    queryFn: search ? ({ signal }) => api.searchHandoffs({ id, search }, signal) : skipToken,
    placeholderData: search ? keepPreviousData : undefined,
  });
}
