import { useQuery } from "@tanstack/react-query";
import type { CardView } from "@/lib/contract/views";
import { api, keys } from "./api";

export function useProfiles() {
  return useQuery({ queryKey: keys.profiles, queryFn: async () => (await api.listProfiles({})).profiles });
}

/** A card on the board names only its profile, which may stand for a command. */
export function useIsAgent(): (card: CardView) => boolean {
  const { data: profiles } = useProfiles();
  return ({ run, model, profile }) =>
    model !== null || (run === null && !!profiles?.some(({ name, kind }) => name === profile && kind !== "command"));
}
