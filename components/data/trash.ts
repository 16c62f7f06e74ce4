import { useQuery } from "@tanstack/react-query";
import { toast } from "sonner";
import { api, keys } from "./api";
import { refresh, refreshSwarm } from "./refresh";

export function useTrash() {
  return useQuery({ queryKey: keys.trash, queryFn: async () => (await api.listTrash({})).trash, gcTime: 0 });
}

/** `entry` is the id of a card, a phase or an attachment, or else a kind and a name, as in `plan:audit`. */
export async function restoreFromTrash(entry: string): Promise<void> {
  const { swarmId, warnings } = await api.restoreFromTrash({ entry });
  for (const warning of warnings) toast(warning);
  await Promise.all([refresh(keys.settings), swarmId && refreshSwarm(swarmId)]);
}
