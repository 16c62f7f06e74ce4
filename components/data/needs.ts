import { useQuery } from "@tanstack/react-query";
import type { Need } from "@/lib/contract/need";
import { api, keys } from "./api";

/** Of every board, so that nothing waits unseen behind the board switcher. */
export function useNeeds() {
  return useQuery({ queryKey: keys.needs, queryFn: async () => (await api.listNeeds({})).needs });
}

export function keyOf({ kind, cardId, phaseId, swarm, title }: Need): string {
  return `${kind} ${cardId ?? phaseId ?? `${swarm.id} ${title}`}`;
}
