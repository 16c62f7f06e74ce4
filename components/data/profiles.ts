import { useQuery } from "@tanstack/react-query";
import { api, keys } from "./api";

export function useProfiles() {
  return useQuery({
    queryKey: keys.profiles,
    queryFn: async () => (await api.listProfiles({})).profiles,
    // Editing the config file is no event.
    staleTime: 0,
  });
}
