import { useQuery } from "@tanstack/react-query";
import { documentOf } from "@/lib/board/saved-plan";
import { api, keys } from "./api";
import { useOutlookOf } from "./places";

export interface SavedText {
  text: string;
  board: string;
  savedAt: number;
}

/** A saved plan as YAML that can be saved again. It follows what others save. */
export function useSavedText(name: string) {
  return useQuery({
    queryKey: [...keys.plans, name],
    async queryFn(): Promise<SavedText> {
      const [saved, { stringify }] = await Promise.all([api.getPlan({ name }), import("yaml")]);
      return { text: stringify(documentOf(saved), { lineWidth: 0 }), board: saved.board, savedAt: saved.savedAt };
    },
    gcTime: 0,
  });
}

/** What saving a plan that is being typed would answer. */
export function useSavingOutlook(request: { name: string; plan: string; board: string } | undefined) {
  return useOutlookOf("saving", request, (asked, signal) => api.savePlan({ ...asked, dryRun: true }, signal));
}
