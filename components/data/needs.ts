import { useQuery } from "@tanstack/react-query";
import { api, keys } from "./api";

/** Of every board, so that nothing waits unseen behind the board switcher. */
export function useNeeds() {
  return useQuery({ queryKey: keys.needs, queryFn: async () => (await api.listNeeds({})).needs });
}
