import { useQuery } from "@tanstack/react-query";
import type { Profile } from "@/lib/board/profile";
import type { InputOf, OutputOf } from "@/lib/contract";
import type { CardView } from "@/lib/contract/views";
import { api, keys, queryClient } from "./api";

/** No event tells of an edit to a project file, so they are read again whenever a picker opens. */
export function useProfileList(where: InputOf<"listProfiles">) {
  return useQuery({ queryKey: keys.profilesAt(where), queryFn: () => api.listProfiles(where), staleTime: 0 });
}

/** Those of the usual board. */
export function useProfiles() {
  return useQuery({
    queryKey: keys.profilesAt({}),
    queryFn: () => api.listProfiles({}),
    select: ({ profiles }) => profiles,
  });
}

/** A card on the board names only its profile, which may since have left the config. */
export function useKindOf(): (card: CardView) => Profile["kind"] {
  const { data: usual = [] } = useProfiles();
  // A project's profiles are in the lists of other boards, which the frame has read by now.
  const lists = queryClient.getQueriesData<OutputOf<"listProfiles">>({ queryKey: keys.profilesAt({}) });
  const profiles = [...usual, ...lists.flatMap(([, list]) => list?.profiles ?? [])];
  return ({ run, model, profile }) => {
    if (model !== null) return "model";
    return (run === null && profiles.find(({ name }) => name === profile)?.kind) || "command";
  };
}
