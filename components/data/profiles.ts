import { useQuery } from "@tanstack/react-query";
import type { Profile } from "@/lib/board/profile";
import type { CardView } from "@/lib/contract/views";
import { api, keys } from "./api";

export function useProfiles() {
  return useQuery({ queryKey: keys.profiles, queryFn: async () => (await api.listProfiles({})).profiles });
}

/** A card on the board names only its profile, which may since have left the config. */
export function useKindOf(): (card: CardView) => Profile["kind"] {
  const { data: profiles } = useProfiles();
  return ({ run, model, profile }) => {
    if (model !== null) return "model";
    return (run === null && profiles?.find(({ name }) => name === profile)?.kind) || "command";
  };
}
